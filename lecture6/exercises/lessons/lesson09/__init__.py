"""The neural n-gram model."""
