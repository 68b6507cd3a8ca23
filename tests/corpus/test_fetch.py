import io
import runpy
import tarfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread
from types import SimpleNamespace

import pytest

from rapier.errors import CorpusError
from support import ROOT, public

script = SimpleNamespace(**runpy.run_path(str(ROOT / "corpora" / "fetch.py")))
FILES = {"one": b"<x>caf\xe9</x>\r\n", "two": b"b"}
CORPORA = (script.Corpus("seminars", "sa", script.content_hash(FILES)),)


@pytest.fixture
def url(tmp_path):
    served = tmp_path / "served"
    served.mkdir()
    with tarfile.open(served / "whole.tar.gz", "w:gz") as archive:
        for name, data in {**FILES, "#backup#": b"", "../../../outside": b"", "../other/x": b""}.items():
            member = tarfile.TarInfo(f"Elie-0/Datasets/sa/{name}")
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    (served / "cut.tar.gz").write_bytes((served / "whole.tar.gz").read_bytes()[:60])
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=served)) as server:
        Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_corpus_arrives_unchanged_and_only_once(tmp_path, url):
    target = tmp_path / "corpora"
    script.fetch(target, f"{url}/whole.tar.gz", CORPORA)
    script.fetch(target, f"{url}/missing", CORPORA)
    assert {file.name: file.read_bytes() for file in target.rglob("*") if file.is_file()} == FILES
    (target / "seminars" / "two").write_text("edited")
    with pytest.raises(CorpusError, match="differs"):
        script.fetch(target, f"{url}/whole.tar.gz", CORPORA)


@pytest.mark.parametrize(
    ("name", "cause"), [("whole.tar.gz", "hash"), ("missing", "404"), ("cut.tar.gz", "cut")]
)
def test_a_bad_download_writes_nothing(tmp_path, url, name, cause):
    with pytest.raises(CorpusError, match=cause):
        script.fetch(tmp_path / "corpora", f"{url}/{name}", (*CORPORA, script.Corpus("jobs", "jobs", "0")))
    assert not (tmp_path / "corpora").exists()


@pytest.mark.parametrize("corpus", script.CORPORA, ids=lambda corpus: corpus.name)
def test_the_pinned_hashes_are_those_of_the_public_corpora(corpus):
    files = {file.name: file.read_bytes() for file in public(corpus.name).iterdir()}
    assert script.content_hash(files) == corpus.sha256
