"""Small pieces of mathematics that only the explorers need."""
