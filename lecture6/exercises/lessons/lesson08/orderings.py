"""Lesson 8's lines to put in order."""

from lecture6.authoring import Mistake, Order

perplexity_derivation = Order(
    title="From probability to cross-entropy",
    section="Perplexity",
    task=r"Perplexity is defined as $P(w_1 \dots w_m)^{-1/m}$. Put the lines in order, to "
    r"show that this is $e^H$. Here $p_i$ is token $i$'s probability, given its context.",
    lines=[
        r"$P(w_1 \dots w_m)^{-1/m}$",
        r"$= \left(\prod_i p_i\right)^{-1/m}$",
        r"$= \exp\left(-\frac{1}{m} \log \prod_i p_i\right)$",
        r"$= \exp\left(\frac{1}{m} \sum_i -\log p_i\right)$",
        r"$= e^H$",
    ],
    hints=[
        "Start from the definition, and use the chain rule.",
        r"Any power can be written with exp: $a^b = \exp(b \log a)$.",
    ],
    working=r"The chain rule gives the product. Then $a^b = \exp(b \log a)$. The logarithm of "
    r"a product is a sum, and the mean of $-\log p_i$ is the cross-entropy $H$.",
    mistakes=[
        Mistake("sum_too_soon", "A product becomes a sum only inside a logarithm.", [3, 2]),
        Mistake("product_too_late", "Use the chain rule first, to get the product.", [2, 1]),
    ],
)
