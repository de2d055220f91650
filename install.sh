#!/bin/sh
# Installs or upgrades the toy on Raspberry Pi OS:  sudo ./install.sh [options of `sharktoy install`]
#
# The new program is built beside the old one, and takes its place only when it is whole. If any
# later step fails, the old one is put back.
set -eu

program=/opt/sharktoy
new=$program.new
old=$program.old
unit=/etc/systemd/system/sharktoy.service
old_unit=$unit.old
command=/usr/local/bin/sharktoy
reboot_needed=/run/sharktoy-reboot-needed

usage() {
    cat <<END
usage: sudo ./install.sh [--board NAME] [--console PORT] [--no-amplifier] [--shutdown-button]

Installs the packages, the program and the service, or upgrades them. See docs/service.md.
END
}

step() {
    doing=$1
    printf '\n== %s\n' "$doing"
}

install_packages() {
    # pip has no lgpio for Trixie's Python, so it comes from Raspberry Pi's own archive.
    set -- python3-venv python3-lgpio alsa-utils
    # shellcheck disable=SC2016
    if [ "$(dpkg-query -W -f '${db:Status-Status}\n' "$@" 2>/dev/null | grep -cx installed)" != $# ]; then
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "$@"
    fi
}

build_program() {
    # A copy keeps what its owner has added, such as a board of their own.
    if [ -d "$program" ]; then cp -aH "$program" "$new"; fi
    python3 -m venv --system-site-packages "$new"
    "$new/bin/python" -I -m pip install --quiet --no-cache-dir --prefer-binary '.[gpiod]'
    grep -rlIF "$new" "$new/bin" | xargs -r sed -i "s|$new|$program|g"
}

swap() {
    sync # A power cut must not leave a whole name on half a program.
    if [ -f "$unit" ]; then
        ln -f "$unit" "$old_unit" # Unlike a copy, a link is never half there.
        systemctl stop sharktoy
    fi
    if [ -d "$program" ]; then mv "$program" "$old"; fi
    mv "$new" "$program"
}

put_back() {
    if [ -f "$old_unit" ] || [ -d "$old" ]; then
        if [ -f "$unit" ]; then systemctl stop sharktoy; fi
        if [ -f "$old_unit" ]; then ln -f "$old_unit" "$unit"; fi
        if [ -d "$old" ]; then
            rm -rf "$program"
            mv "$old" "$program"
        fi
        systemctl daemon-reload
        # An old toy that cannot start must not stand in the way of a new one.
        if [ "$was_running" ]; then systemctl start sharktoy || true; fi
    fi
    rm -rf "$new" "$old_unit"
}

failed() {
    set +e
    trap '' HUP INT TERM PIPE
    put_back
    printf '\nThis step failed: %s. Put right what it says above, and run this again.\n' "$doing" >&2
    if [ "$was_running" ]; then echo 'The toy has its old program.' >&2; fi
    exit 1
}

for option; do
    case $option in
        -h | --help) usage; exit 0 ;;
        --d* | --r*) echo "install.sh takes no $option; \`sharktoy install\` does" >&2; exit 2 ;;
    esac
done
if [ "$(id -u)" != 0 ]; then
    echo 'install.sh changes the system: run it with sudo' >&2
    exit 2
fi
cd "$(dirname "$0")"
umask 022 # The service has a user of its own, who must be able to read the program.
was_running=''
# An old unit is left only by a run that lost its power, and that run had stopped the toy.
if [ -f "$old_unit" ] || systemctl is-active --quiet sharktoy; then was_running=yes; fi
trap failed EXIT
trap 'exit 1' HUP INT TERM PIPE

doing='Undoing a run that was cut short'
put_back
step 'Installing the packages'
install_packages
step 'Building the program, which takes some minutes'
build_program
step 'Checking the Pi and its settings'
"$new/bin/python" -I -m sharktoy install --dry-run "$@" >/dev/null
step 'Setting up the service'
swap
"$program/bin/python" -I -m sharktoy install "$@"
ln -sf "$program/bin/sharktoy" "$command"
step 'Starting the toy'
if ! systemctl start sharktoy; then
    journalctl --unit sharktoy --boot --lines 10 --no-pager
    # A toy that was not running has lost nothing, and may only be waiting for its reboot.
    if [ "$was_running" ] || [ ! -f "$reboot_needed" ]; then exit 1; fi
fi

trap - EXIT
if [ -d "$old" ]; then mv "$old" "$new"; fi # Half of it must not pass for all.
rm -rf "$old_unit" "$new"
step 'Asking the doctor'
"$command" doctor || true

echo
if [ -f "$reboot_needed" ]; then
    # shellcheck disable=SC2016
    echo 'Next, run `sudo reboot`. From then on the toy starts whenever it is plugged in.'
else
    echo 'The toy is running. Tap its button to play.'
fi
echo 'If no shark is wired to the Pi, set mode = "dice-only" in /etc/sharktoy/settings.toml.'
echo 'docs/build.md has the wiring.'
