"""What the conformance engine needs of the reference beyond its public names. It may change in any release.

There is one module for each part, so that using one loads no other.
"""
