- title: Two omp processes lose each other's lessons
  check: bridge/race/omp-and-omp
  text: >
    `learn` reads learned.md and rewrites it in place, and queues writes only within one process. When two processes
    save at once, both report success and one lesson is gone. A process that reads while the other has just emptied
    the file loses the earlier lessons too.
