"""The real models and the fallback."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from surefoot.search.encoding import DEFAULT_MODEL, hashed_encoder, load_encoder
from surefoot.search.encoding.fetching import fetch
from surefoot.search.encoding.neural import MOST_TOKENS, Network
from tests.plain_words import embedded_by

E5 = "intfloat/e5-small-v2"
TEXTS = [
    "button Add to cart, in the card Pixel phone 128 GB, black, with a charger and two years of warranty",
    "link Sign out",
    "textbox Email address",
    "Delete",
    "checkbox I agree to the terms and conditions",
]


def real(model):
    encoder = load_encoder(model)
    assert (encoder.name, encoder.notice) == (model, "")
    return encoder


@pytest.fixture(params=[DEFAULT_MODEL, E5, "none"])
def encoder(request):
    loaded = load_encoder("none") if request.param == "none" else real(request.param)
    loaded._kept.clear()
    return loaded


@pytest.mark.parametrize("model", [DEFAULT_MODEL, E5])
def test_a_model_knows_paraphrases(model):
    queries = real(model).queries(["buy the smartphone", "log out", "where to type my e-mail", "remove it"])
    assert np.argmax(real(model).cosines(queries, real(model).passages(TEXTS)), axis=1).tolist() == [
        0,
        1,
        2,
        3,
    ]


def test_any_text_gives_a_unit_row(encoder):
    texts = ["", " \n", "×", "half \ud83d", "\x00", "[SEP] [PAD]", "加入购物车", "word " * 200_000]
    for rows in (encoder.queries(texts), encoder.passages(texts)):
        assert np.linalg.norm(rows, axis=1) == pytest.approx([1] * len(texts), abs=1e-5)


def test_cosines_are_the_products_of_the_vectors(encoder):
    few, many = encoder.queries(["save", "sign out"]), encoder.passages(TEXTS)
    assert np.allclose(encoder.cosines(few, many), np.inner(few, many), atol=1e-6)
    assert encoder.cosines(few, encoder.passages([])) == [[], []]


def test_a_vector_does_not_depend_on_its_batch(encoder):
    texts = [f"{text} {number}" for number in range(4) for text in TEXTS]
    together = encoder.passages(texts)
    encoder._kept.clear()
    assert np.abs(together - np.vstack([encoder.passages([text]) for text in texts])).max() < 1e-5


def test_only_changed_texts_are_embedded_again(encoder, monkeypatch):
    embedded = embedded_by(encoder, monkeypatch)
    first = encoder.passages(TEXTS + TEXTS)
    assert len(embedded) == len(TEXTS)
    second = encoder.passages(["button Pay", *reversed(TEXTS)])
    assert len(embedded) == len(TEXTS) + 1
    assert np.array_equal(second[:0:-1], first[: len(TEXTS)])


def test_changing_a_result_leaves_the_cache_whole(encoder):
    del encoder.passages(TEXTS)[0][:]
    assert np.any(encoder.passages(TEXTS), axis=1).all()


def test_threads_can_share_an_encoder(encoder):
    pages = [[f"{text} {number % 3}" for text in TEXTS] for number in range(6)]
    with ThreadPoolExecutor(6) as pool:
        results = list(pool.map(encoder.passages, pages))
    encoder._kept.clear()
    for texts, rows in zip(pages, results, strict=True):
        assert np.allclose(rows, encoder.passages(texts), atol=1e-5)


def test_a_full_cache_drops_the_least_recently_used(monkeypatch):
    monkeypatch.setattr(
        "surefoot.search.encoding.encoder.MOST_BYTES", len(b"".join(hashed_encoder().queries(["a", "b"])))
    )
    encoder = hashed_encoder()
    embedded, counts = embedded_by(encoder, monkeypatch), []
    for text in ["one", "two", "one", "three", "one", "two"]:
        encoder.passages([text])
        counts.append(len(embedded))
    assert counts == [1, 2, 2, 3, 3, 4]
    assert np.array_equal(encoder.passages(TEXTS), encoder.queries(TEXTS))


def test_tokens_beyond_the_cap_are_ignored():
    start = "a " * MOST_TOKENS
    assert np.allclose(*real(DEFAULT_MODEL).passages([f"{start}cat", f"{start}invoice"]), atol=1e-6)


def test_e5_gets_its_prefixes_and_the_default_none(tmp_path):
    folder = fetch(E5, None, surely_exists=True)
    (tmp_path / "plain").symlink_to(folder)
    (tmp_path / "E5").symlink_to(folder)
    plain = real(str(tmp_path / "plain")).queries(["query: save", "passage: save"])
    for model in (E5, str(folder), str(tmp_path / "E5")):
        given = np.vstack([real(model).queries(["save"]), real(model).passages(["save"])])
        assert np.allclose(given, plain, atol=1e-5)
    assert np.allclose(
        real(DEFAULT_MODEL).queries(["save"]), real(DEFAULT_MODEL).passages(["save"]), atol=1e-5
    )


def test_both_conversions_agree_with_the_published_onnx_file():
    folder = fetch(DEFAULT_MODEL, None, surely_exists=True)
    published = Network(folder / "onnx/model_quantized.onnx", folder / "tokenizer.json")
    untouched = np.vstack([published.embed([text]) for text in TEXTS])
    from_safetensors = np.array(real("sentence-transformers/all-MiniLM-L6-v2").passages(TEXTS))
    assert (from_safetensors * untouched).sum(axis=1).min() > 0.97
    # Only the weights' rounding is left between these two.
    assert (from_safetensors * real(DEFAULT_MODEL).passages(TEXTS)).sum(axis=1).min() > 0.99


@pytest.mark.parametrize("model", [DEFAULT_MODEL, "sentence-transformers/all-MiniLM-L6-v2", E5])
def test_only_the_default_model_is_adapted_to_controls_under_any_name(model):
    vectors = real(model).queries(["see who changed this"]), real(model).passages(["History", "Change"])
    plain, adapted = (
        np.subtract(*real(model).cosines(*vectors, as_controls=each)[0]) for each in (False, True)
    )
    assert adapted == plain if model == E5 else adapted > plain + 0.1


def test_the_fallback_forgives_case_accents_endings_and_slips():
    encoder = hashed_encoder()
    queries = encoder.queries(["PHÔNES", "signout", "emial adress", "deleting", "×"])
    assert np.argmax(encoder.cosines(queries, encoder.passages([*TEXTS[:4], "+", "×"])), axis=1).tolist() == [
        0,
        1,
        2,
        3,
        5,
    ]


def test_the_fallback_says_that_it_is_in_use():
    assert load_encoder("none").name == "hashed n-grams"
    assert "hashed n-grams" in load_encoder("none").notice


def test_the_fallback_is_the_same_in_every_process():
    program = "from surefoot.search.encoding import *; print(hashed_encoder().queries(['Add to cart']))"
    printed = subprocess.check_output(
        [sys.executable, "-c", program], env={**os.environ, "PYTHONHASHSEED": "7"}, text=True
    )
    assert printed.strip() == str(hashed_encoder().queries(["Add to cart"]))
