"""A neural n-gram model that is trained already, so that nobody waits in class."""

from pathlib import Path

from lecture6.data.on_demand import fetched
from lecture6.data.saved_models import load
from lecture6.language_models.neural import NeuralNGram

ADDRESS_MODEL = Path(__file__).with_name("addresses.model")


def address_model() -> NeuralNGram:
    """A fresh copy of the model that `tools/train_model.py` trained on `datasets.addresses()`.

    It has the default vocabulary, so `CountNGram().fit(datasets.addresses())` compares with it.
    """
    return load(fetched(ADDRESS_MODEL))
