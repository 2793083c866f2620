"""What a homework's notebook imports."""
