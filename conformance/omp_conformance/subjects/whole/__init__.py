"""The whole omp as a subject: a real launch, files on disk and a scripted model. See docs/whole-omp.md."""
