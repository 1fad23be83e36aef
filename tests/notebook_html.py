"""Reads what a notebook shows. The HTML is well formed, so it is read as XML."""

from xml.etree import ElementTree

MARKUP = '<script>alert("1")</script> &amp;'


def shown(result):
    root = ElementTree.fromstring(result._repr_html_())
    assert not list(root.iter("script"))
    return root, " ".join(root.itertext())
