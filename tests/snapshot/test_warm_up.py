"""What a load prepares on a graph of three words is what the default calls need on WordNet."""

import subprocess
import sys

SCRIPT = """
import gc, sys
from pathlib import Path
from lexwalk import Lexwalk
from lexwalk.relatedness.kernel_compiler import _Dispatcher
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.service.client import warm_up

def in_use():
    kernels = [each for each in gc.get_objects() if type(each) is _Dispatcher]
    return {(each.__name__, signature) for each in kernels for signature in each.signatures}

warm_up.make_first_calls(Snapshot.write(warm_up._sample_graph(), Path(sys.argv[1])).folder)
prepared, lw = in_use(), Lexwalk(sys.argv[2])
texts = "My parcel never arrived on 3 May.", "The package came rather late."
lw.score("coast", "shore"), lw.score("car", "wheel", "similar"), lw.score("purple coast", "sea")
lw.score_pairs([("dog", "cat"), ("dog", "bone")]), lw.matrix(["dog", "cat"], ["car", "sea"])
lw.compare(*texts), lw.align(*texts), lw.verdict(*texts)
print(bool(prepared), sorted(name for name, _ in in_use() - prepared))
"""


def test_the_default_calls_use_no_other_kernel(lw, tmp_path):
    command = [sys.executable, "-c", SCRIPT, tmp_path, lw.settings.home]
    assert subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.strip() == "True []"
