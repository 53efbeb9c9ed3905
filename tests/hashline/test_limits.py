"""Oversized input is refused or handled. A quadratic path here would hang rather than fail."""

import pytest

from omp_reference.hashline import Refusal, apply, tag


def numbered(count, form="line {}\n"):
    return "".join(map(form.format, range(count)))


def patched(body, text, path="a.txt", read=None):
    read = text if read is None else read
    return apply(f"[{path}#{tag(read)}]\n{body}", {path: text}, {path: read})[path]


def refusal(*arguments, **options):
    with pytest.raises(Refusal) as caught:
        patched(*arguments, **options)
    assert len(str(caught.value)) < 400
    return caught.value.kind


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        ("PUT >4294967295:\n+a", "out_of_range"),
        ("CUT 4294967290.=4294967295", "out_of_range"),
        ("CUT 1.=100001", "too_large"),
        ("CUT {digits}", "syntax"),
        ("{digits}:a", "syntax"),
        ("1-{digits}:", "syntax"),
        ("PUT 1{spaces}x", "syntax"),
        ("[update:{spaces}a#]", "syntax"),
        (" [Showing {spaces}]", "syntax"),
        ("MV {digits}", "bad_path"),
    ],
)
def test_a_huge_number_or_row_is_refused(body, kind):
    assert refusal(body.format(digits="9" * 300_000, spaces=" " * 300_000), "a\n") == kind


def test_a_patch_or_file_past_the_limit_is_refused():
    huge = "a" * 16_000_001
    assert refusal(f"PUT 1:\n+{huge}", "a\n") == "too_large"
    assert refusal("CUT 1", huge) == "too_large"
    assert refusal("CUT 1*", huge[:4_000_001], "a.js") == "too_large"


def test_pastes_cannot_multiply_a_file_without_end():
    assert refusal("CUT 1 @a\n" + "PUT >$ @a\n" * 1000, "a" * 100_000 + "\n") == "too_large"


def test_a_long_body_that_nearly_repeats_its_neighbours_is_applied():
    text = patched("PUT 25000.=25001:\n+b\n" + "+a\n" * 50_000 + "+b\n", "a\n" * 50_000)
    assert text.count("b") == 2


def test_a_rewritten_file_is_found_stale_without_a_diff():
    assert refusal("CUT 5", numbered(20_000, "other {}\n"), read=numbered(20_000)) == "stale"


def test_a_long_addition_at_the_end_is_recovered_from():
    text = numbered(100) + numbered(20_000, "other {}\n")
    assert patched("CUT 5", text, read=numbered(100)) == text.replace("line 4\n", "")


def test_a_diff_of_thousands_of_lines_is_given_up():
    text = "line 0\n" + numbered(3000, "other {}\n")
    assert refusal("CUT 1", text, read=numbered(3000)) == "too_large"


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.yml", "".join(" " * depth + "a:\n" for depth in range(600))),
        ("a.yml", "- " * 600 + "a\nb\n"),
        ("a.md", ">" * 600 + " a\nb\n"),
        ("a.md", "1. " * 600 + "a\nb\n"),
        ("a.py", "".join("\t" * depth + "if a:\n" for depth in range(600))),
        ("a.rb", "x = <<{0}\nx\n{0}\n".format("E" * 1019)),
    ],
    ids=["yaml keys", "yaml lists", "quotes", "numbered lists", "python", "ruby"],
)
def test_nesting_that_would_crash_a_grammar_is_refused(path, text):
    assert refusal("CUT 1*", text, path) == "too_large"


def test_one_wide_margin_is_not_nesting():
    assert patched("CUT 1*", f"# A\n{' ' * 300}b\n{'-' * 300}\n# C\n", "a.md") == "# C\n"


def test_bullets_are_no_margin_in_python():
    assert patched("CUT 4*", f'"""\n{"- " * 125}\n"""\nif x:\n  y\n', "a.py").endswith('"""\n')


def test_the_last_of_omp_s_512_repairs_is_reached_in_a_file_of_2000_lines():
    text = numbered(400, "function f{0}(a) {{\n  if (a) {{\n    return {0};\n  }}\n}}\n")
    body = "".join(f"PUT {5 * n + 2}.={5 * n + 4}:\n+  if (a) {{\n+    return -{n};\n" for n in range(9))
    assert patched(body, text, "a.js") == text.replace("return ", "return -", 9)


def test_deep_brackets_need_no_recursion():
    assert patched("CUT 2*", "[\n" * 5000 + "]\n" * 5000, "a.json") == "[\n]\n"
