"""The public benchmarks. To add one, write a module that defines a `Format`, and list it here."""

from pytest_memops._datasets.formats import beam, halumem, locomo, longmemeval, memops, personamem

#: The first that recognises a path reads it. PersonaMem takes any table that reaches it.
FORMATS = (
    personamem.FORMAT,
    locomo.FORMAT,
    longmemeval.FORMAT,
    memops.FORMAT,
    halumem.FORMAT,
    beam.FORMAT,
)
