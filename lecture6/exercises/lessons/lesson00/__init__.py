"""A prediction to practise on."""
