"""The softmax and softmax regression."""
