"""A story as a web page: `site` builds it, and `host` runs in it."""
