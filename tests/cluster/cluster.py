"""A Slurm of three nodes on the loopback address, in a folder and on ports of its own."""

import contextlib
import os
import socket
import subprocess
import time

NODES = ("one", "two", "three")

SETTINGS = """
ClusterName=btzero
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={port}
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket={folder}/munge.socket,cred_expire=5
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
StateSaveLocation={folder}/state
SlurmctldPidFile={folder}/slurmctld.pid
SlurmctldLogFile={folder}/slurmctld.log
SlurmdSpoolDir={folder}/spool-%n
SlurmdPidFile={folder}/slurmd-%n.pid
SlurmdLogFile={folder}/slurmd-%n.log
SlurmdParameters=config_overrides
ProctrackType=proctrack/pgid
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
ReturnToService=2
{nodes}
PartitionName=all Nodes=ALL Default=YES State=UP
"""


def wait_until(condition, what, seconds=180):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds} s for {what}")
        time.sleep(0.2)
    return result


def free_ports(count):
    with contextlib.ExitStack() as stack:
        servers = [
            stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)
        ]
        return [server.getsockname()[1] for server in servers]


class Cluster(contextlib.ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self.environment = os.environ | {"SLURM_CONF": str(folder / "slurm.conf")}

    def __enter__(self):
        folder, (port, *ports) = self.folder, free_ports(1 + len(NODES))
        host = socket.gethostname().split(".")[0]
        nodes = "\n".join(
            f"NodeName={name} NodeHostname={host} NodeAddr=127.0.0.1 Port={number} CPUs=1"
            for name, number in zip(NODES, ports, strict=True)
        )
        (folder / "state").mkdir(parents=True)
        (folder / "slurm.conf").write_text(
            SETTINGS.format(host=host, port=port, folder=folder, nodes=nodes)
        )
        (folder / "munge.key").write_bytes(os.urandom(128))
        (folder / "munge.key").chmod(0o400)

        with contextlib.ExitStack() as unless_started:
            unless_started.callback(self.close)
            files = [f"--{kind}-file={folder}/munge.{kind}" for kind in ("key", "pid", "seed")]
            self.daemon(
                "munged", "--foreground", "--force", f"--socket={folder}/munge.socket", *files
            )
            wait_until((folder / "munge.socket").exists, "munge", 30)
            self.daemon("slurmctld", "-D")
            for name in NODES:
                self.daemon("slurmd", "-D", "-N", name)
            wait_until(lambda: self.run("sinfo", "-Nho", "%T").split() == ["idle"] * 3, "nodes", 60)
            self.callback(self.cancel_all)
            unless_started.pop_all()
        return self

    def daemon(self, *command):
        output = self.enter_context((self.folder / "daemons.log").open("a"))
        process = subprocess.Popen(command, env=self.environment, stdout=output, stderr=output)
        self.enter_context(process)
        self.callback(process.terminate)

    def run(self, *command):
        return subprocess.check_output([*map(str, command)], env=self.environment, text=True)

    def queue(self):
        return self.run("squeue", "--noheader", "--array").splitlines()

    def cancel_all(self):
        self.run("scancel", "--partition=all")
        wait_until(lambda: not self.queue(), "the jobs to end")
