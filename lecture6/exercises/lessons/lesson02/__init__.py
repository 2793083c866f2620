"""Features, choosing a design, and Naive Bayes."""
