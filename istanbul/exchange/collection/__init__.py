"""A collection on BoardGameGeek: the reply of `xmlapi2/collection`, and the site's CSV export."""
