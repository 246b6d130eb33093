"""The files of the app BG Stats: backups, `.bgsplay` files and links."""
