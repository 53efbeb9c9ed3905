"""Measures the suite from a port's side: which small edits of the reference would a default `check` notice?"""
