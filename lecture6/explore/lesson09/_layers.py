"""The textbook's names for a layer's weights and biases, as a caption shows them."""

from lecture6.authoring.caption import html, symbol

W1, W2 = (symbol("w", html("W<sup>[{}]</sup>", layer)) for layer in (1, 2))
B1, B2 = (symbol("b", html("b<sup>[{}]</sup>", layer)) for layer in (1, 2))
