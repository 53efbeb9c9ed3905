"""A file is written whole or not at all."""

import os
import resource

import pytest

from omp_conformance import atomic
from omp_oracle.errors import SetupError


def test_a_full_disk_leaves_the_old_file_and_nothing_else(tmp_path):
    file = tmp_path / "known.yaml"
    file.write_text("old")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        with pytest.raises(SetupError, match=r"cannot write .*known\.yaml"):
            atomic.write(file, "x" * 1000)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [one.read_text() for one in tmp_path.iterdir()] == ["old"]


def test_permissions_stay_and_a_symlink_is_not_followed(tmp_path):
    private, link = tmp_path / "private", tmp_path / "link"
    private.touch(0o600)
    link.symlink_to(private)
    atomic.write(private, "é")
    atomic.write(link, b"other")
    assert (private.read_bytes(), private.stat().st_mode & 0o777, link.read_text()) == ("é".encode(), 0o600, "other")


def test_what_is_no_file_is_refused_beforehand(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for file in (tmp_path, tmp_path / "pipe", tmp_path / "pipe" / "below"):
        with pytest.raises(SetupError, match="cannot write"):
            atomic.require_writable(file)
