"""A real Slurm of one node, in a network namespace that has only loopback."""
import ctypes
import os
import pathlib
import shutil
import subprocess
import tempfile
import unittest

from web import wait_until

CLONE_NEWNET = 0x40000000
ARRAY_LIMIT = 3
CONFIGURATION = """ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket={folder}/socket
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/controller.pid
SlurmdPidFile={folder}/node.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_Core
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0
SlurmdParameters=config_overrides
ReturnToService=2
MaxArraySize={array_limit}
NodeName=localhost NodeAddr=127.0.0.1 CPUs=8 RealMemory=4000
PartitionName=p Nodes=localhost Default=YES State=UP
"""


def slurm(*words):
    return subprocess.run(words, capture_output=True, text=True, check=True).stdout


def start_cluster():
    """Moves this process into the namespace. The cluster ends with the module's tests."""
    os.environ["PATH"] += ":/usr/sbin"
    if os.geteuid() != 0 or not shutil.which("slurmctld") or ctypes.CDLL(None).unshare(CLONE_NEWNET) != 0:
        raise unittest.SkipTest("a cluster needs Slurm, and root to start it")
    slurm("ip", "link", "set", "lo", "up")
    slurm("ip", "address", "add", "127.0.0.2/8", "dev", "lo")  # with 127.0.0.1 alone, Slurm resolves no name
    folder = pathlib.Path(tempfile.mkdtemp())
    unittest.addModuleCleanup(shutil.rmtree, folder)
    (folder / "key").write_bytes(os.urandom(128))
    (folder / "slurm.conf").write_text(CONFIGURATION.format(folder=folder, array_limit=ARRAY_LIMIT))
    os.environ["SLURM_CONF"] = str(folder / "slurm.conf")

    def start(*words):
        daemon = subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        unittest.addModuleCleanup(lambda: (daemon.terminate(), daemon.wait()))

    start("munged", "--foreground", "--force", *(f"--{name}-file={folder}/{name}" for name in ("key", "pid", "seed")), f"--socket={folder}/socket")
    wait_until((folder / "socket").exists)
    start("slurmctld", "-D", "-c")
    start("slurmd", "-D", "-N", "localhost")
    wait_until(lambda: "idle" in subprocess.run(["sinfo"], capture_output=True, text=True).stdout)
