"""QEMU's Raspberry Pi 3, with Debian 13 for arm64, the real pin driver and no compiler.

What stands in for Raspberry Pi's own parts:

- The archive and PyPI are folders in the guest. They hold Debian's packages, PyPI's wheels, and a
  python3-lgpio that is cross-compiled here from lgpio's source on PyPI.
- QEMU loads Debian's kernel and device tree, with a revision added as the boot loader would. So
  config.txt and cmdline.txt are plain files that nothing obeys.
- The root is in memory, the sound card is snd-aloop, and serial0 is the mini UART.
"""

import sys
import tempfile
from pathlib import Path

from host import (
    PROJECT,
    STEADY_CLOCK,
    booted,
    debian_mirror,
    is_built,
    passes,
    put_clone,
    run,
    start_at_boot,
)

RELEASED = "7ada49c"
BASE = "systemd-sysv,udev,dbus,kmod,python3,sudo"
# For arm64 programs on the host. A later CPU's pointer authentication is slow to emulate.
EMULATED = {"PATH": "/usr/sbin:/usr/bin:/sbin:/bin", "QEMU_CPU": "cortex-a53"}

FETCH = r"""
apt-get update
cd /var/cache/apt/archives
apt-get install --yes --download-only --no-install-recommends python3-venv alsa-utils
mkdir /opt/archive /opt/parts && mv *.deb /opt/archive
cd /opt/parts
apt-get download libpython3.13-dev \
    $(apt-cache depends linux-image-arm64 | sed -n 's/ *Depends: //p')
rm -r /var/lib/apt/lists/*
"""

# Runs on the host, in a scratch folder.
FIT_OUT = r"""
root=$1 python=$2
for deb in "$root"/opt/parts/*.deb; do dpkg-deb -x "$deb" parts; done
rm -r "$root/opt/parts" "$root"/usr/share/locale/*

cp parts/boot/vmlinuz-* "$root/../vmlinuz"
cp "$(find parts -name bcm2837-rpi-3-b.dtb | head -1)" "$root/../pi3.dtb"
fdtput -p -tx "$root/../pi3.dtb" /system linux,revision a02082
kernel=$(ls parts/usr/lib/modules)
(cd parts && cp --parents -t "$root" usr/lib/modules/*/modules.* \
    $(find usr/lib/modules -regex '.*/\(soundcore\|snd\|snd-\(timer\|pcm\|aloop\)\)\.ko.*'))
chroot "$root" depmod "$kernel"

"$python" -m venv tools && tools/bin/pip install -q setuptools wheel
tools/bin/pip download -q --no-deps --no-binary :all: --no-build-isolation lgpio==0.2.2.0
tar -xf lgpio-*.tar.gz --strip-components 1
library=deb/usr/lib/python3/dist-packages
mkdir -p deb/DEBIAN $library/lgpio-0.2.2.0.egg-info
swig -python -Isrc -outdir $library lgpio.i
aarch64-linux-gnu-gcc -w -O2 -shared -fPIC -pthread -o $library/_lgpio.so \
    -Isrc -Iparts/usr/include -Iparts/usr/include/python3.13 lgpio_wrap.c src/lg*.c src/rgpiod.c
cp PKG-INFO $library/lgpio-0.2.2.0.egg-info
printf '%s\n' 'Package: python3-lgpio' 'Version: 0.2.2' 'Architecture: arm64' \
    'Maintainer: none' 'Description: a stand-in' > deb/DEBIAN/control
dpkg-deb --build deb "$root/opt/archive"
tools/bin/pip install -q --no-deps --no-compile --target "$root/usr/lib/python3/dist-packages" \
    rpi-lgpio

cd "$root"
(cd opt/archive && dpkg-scanpackages . > Packages)
echo 'deb [trusted=yes] file:/opt/archive ./' > etc/apt/sources.list
printf '[global]\nno-index = yes\nfind-links = /opt/wheels\n' > etc/pip.conf
# The service's sandbox needs a root that is a mount of its own.
printf '%s\n' '#!/bin/sh' 'mount --bind / /mnt && cd /mnt && mount --move . /' \
    'exec chroot . /sbin/init' > init
chmod +x init
touch built
"""

# As the released manual has it, up to `sharktoy install`, which the guest runs.
RELEASED_INSTALL = """
cd /home/parent/released
apt-get update && apt-get install --yes python3-venv python3-lgpio
python3 -m venv --system-site-packages /opt/sharktoy
/opt/sharktoy/bin/pip install ".[lgpio]"
ln -sf /opt/sharktoy/bin/sharktoy /usr/local/bin/
touch /built
"""


def build(root, mirror):
    if is_built(root):
        return
    root.parent.mkdir(parents=True, exist_ok=True)
    options = ("--arch=arm64", "--variant=minbase", f"--include={BASE}")
    run("mmdebstrap", *options, "trixie", root, mirror or debian_mirror(), env=EMULATED)
    run("chroot", root, "sh", "-ec", FETCH, env=EMULATED)
    with tempfile.TemporaryDirectory() as scratch:
        run("sh", "-ec", FIT_OUT, "sh", root, sys.executable, cwd=scratch)


def fill(root):
    """Bring in today's project, and the wheels that it needs."""
    target = ("--python-version=3.13", "--only-binary=:all:", f"--dest={root}/opt/wheels")
    platforms = [f"--platform=manylinux_2_{minor}_aarch64" for minor in range(17, 37)]
    wanted = ("--platform=manylinux2014_aarch64", *platforms, f"{PROJECT}[gpiod]", "hatchling")
    run(sys.executable, "-m", "pip", "download", "-q", *target, *wanted)
    put_clone(root / "home/parent/sharktoy")
    start_at_boot(root, "inside_pi3.py", "ttyAMA0")


def with_the_release(fresh):
    """A second root, made outside the emulated machine, which would take far longer."""
    root = fresh.with_name("released")
    if not is_built(root):
        fill(fresh)
        run("cp", "-a", fresh, root)
        (root / "built").unlink()
        put_clone(root / "home/parent/released", RELEASED)
        run("chroot", root, "sh", "-ec", RELEASED_INSTALL, env=EMULATED)
    return root


def check(options):
    fresh = options.cache.absolute() / "pi3/root"
    build(fresh, options.mirror)
    others = [name for name in options.scenarios if name != "upgrade"]
    passed = True
    if others or not options.scenarios:
        passed &= boot(fresh, ",".join(others))
    if "upgrade" in options.scenarios or not options.scenarios:
        passed &= boot(with_the_release(fresh), "upgrade")
    return passed


def boot(root, names):
    fill(root)
    with tempfile.TemporaryDirectory(dir=root.parent) as folder:
        image = Path(folder, "root.cpio")
        run("sh", "-ec", 'find . | cpio --quiet -oH newc | zstd -1 > "$0"', image, cwd=root)
        return passes(guest(root.parent, image, names))


def guest(folder, image, names):
    arguments = "console=ttyAMA0,115200 quiet loglevel=1 iomem=relaxed"
    return booted(
        *("qemu-system-aarch64", "-M", "raspi3b", "-display", "none", *STEADY_CLOCK),
        *("-kernel", folder / "vmlinuz", "-dtb", folder / "pi3.dtb", "-initrd", image),
        *("-append", f"{arguments} guest.run={names}", "-serial", "stdio", "-serial", "null"),
    )
