import lzma

import numpy as np
import pytest
from simplemma.strategies.dictionaries import DefaultDictionaryFactory

from lexweight.text.front_coding import read_dictionary
from lexweight.text.tables import data_file


# English has sizes of two bytes and several batches, and Hindi letters of three bytes.
@pytest.mark.parametrize("code", ["en", "hi", "tl"])
def test_a_dictionary_is_read_as_simplemma_reads_it(code):
    path = data_file("simplemma", f"strategies/dictionaries/data/{code}.plzma")
    read = {}
    for listed in read_dictionary(lzma.decompress(path.read_bytes())):
        lemmas = np.repeat(np.array(listed.lemmas.decode().split("\0"), object), listed.runs)
        read.update(zip(listed.words.decode().split("\0"), lemmas, strict=True))
    assert read == dict(DefaultDictionaryFactory().get_dictionary(code))
