"""Running a function on many tasks, on this machine's cores or on a Dask cluster."""

from playmat.workers.base import Workers
from playmat.workers.cores import Cores
from playmat.workers.pool import ProcessPool


def open_workers(jobs: int | None = None, cluster: str | None = None) -> Workers:
    """The workers of the scheduler at ``cluster``, or else ``jobs`` processes, one a core."""
    if cluster is None:
        return Cores(jobs)
    from playmat.workers.cluster import Cluster

    return Cluster(cluster)
