"""A course as a site to read, which needs no kernel and fetches nothing from elsewhere."""
