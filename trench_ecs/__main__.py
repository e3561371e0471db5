from multiprocessing import freeze_support

from trench_ecs.cli import main

if __name__ == "__main__":
    # In a standalone build, a worker process starts as this same program.
    freeze_support()
    main()
