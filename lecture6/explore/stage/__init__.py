"""What every explorer stands on: controls, a picture, and the widget that joins them."""
