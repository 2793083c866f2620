"""From text to tokens, features and word numbers."""
