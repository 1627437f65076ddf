import argparse
import os
import platform

from benchmarks import crowd, experiments, files, hosts, kernels, load, page, solver, training

PARTS = {
    "solver": solver.run,
    "kernels": kernels.run,
    "files": files.run,
    "page": page.run,
    "experiments": experiments.run,
    "training": training.run,
    "hosts": hosts.run,
    "load": load.run,
    "crowd": crowd.run,
}

parser = argparse.ArgumentParser(prog="make bench ARGS=")
parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)} (default: all)")
chosen = parser.parse_args().parts or PARTS
print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
for name in chosen:
    PARTS[name]()
