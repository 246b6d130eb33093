"""The public names of a model of win chances. They are apart, so that they load on first use."""

from istanbul.engine.outlook import Outlook

__all__ = ["Outlook"]
