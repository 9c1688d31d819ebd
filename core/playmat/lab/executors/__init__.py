"""Where a run's games are played: on this machine's cores, or on a cluster."""

from playmat.lab.executors.base import Executor
from playmat.lab.executors.cores import Cores


def make_executor(jobs: int | None, cluster: str | None) -> Executor:
    if cluster is None:
        return Cores(jobs)
    from playmat.lab.executors.cluster import Cluster  # Dask is slow to import.

    return Cluster(cluster)
