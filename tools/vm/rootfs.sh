# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh disable=SC2154 # part of tools/vm/run, which sets the variables
#
# The guest's files. They are gathered in $tmp/root and become its initramfs.

GUEST_PROGRAMS='jq lspci setpci setpriv'
GUEST_MODULES='virtio_pci virtio_console 9p 9pnet_virtio configfs pci-stub pci-pf-stub'
GUEST_MODULES="$GUEST_MODULES nvme e1000e aer_inject vfio-pci vfio_iommu_type1"

# copy FROM TO: TO is a path in the guest.
copy()
{
	mkdir -p "$tmp/root/$(dirname "$2")"
	cp -RLT "$1" "$tmp/root/$2" || die "cannot copy $1 into the guest"
}

list_libraries()
{
	if [ -z "$sysroot" ]; then
		ldd "$@"
	else
		loader=/lib/ld-linux-$cpu.so.1
		for program; do
			"qemu-$cpu" -L "$sysroot" "$sysroot$loader" --list "$program" || :
		done
	fi 2>/dev/null | sed -n 's|^\t\(.* => \)\{0,1\}\(/[^ ]*\) (0x.*|\2|p' | sort -u
}

copy_libraries()
{
	# shellcheck disable=SC2046 # the names are our own
	for library in $(cd "$tmp/root" && list_libraries $(find . -type f -perm -u+x)); do
		library=${library#"$sysroot"}
		copy "$sysroot$library" "$library"
	done
}

copy_programs()
{
	for program in busybox $GUEST_PROGRAMS; do
		path=$(PATH=${sysroot:+$sysroot/usr/bin:$sysroot/bin:}$PATH command -v "$program") ||
			die "$program is not installed; run 'make setup'"
		copy "$path" "usr/bin/$program"
	done
	for path in /usr/share/misc/pci.ids /usr/share/hwdata/pci.ids; do
		[ ! -e "$path" ] || copy "$path" "$path"
	done
	cp "$top"/tools/vm/guest/qemu-* "$tmp/root/usr/bin"
	cp "$top/tools/vm/guest/init" "$tmp/root"
}

# Those that the kernel has built in, or lacks, are passed over.
copy_modules()
{
	release=$(modinfo -F vermagic "$module" | cut -d ' ' -f 1)
	moddir=lib/modules/$release
	copy "$module" "$moddir/${module##*/}"
	# shellcheck disable=SC2046,SC2086 # lists of names
	modprobe -aq -C /dev/null -d "$module_root" -S "$release" --show-depends $GUEST_MODULES \
		$(modinfo -F depends "$module" | tr , ' ') |
		awk '$1 == "insmod" && !seen[$2]++ { print $2 }' | xargs -r cp -t "$tmp/root/$moddir"
	find "$tmp/root/$moddir" -name '*.xz' -exec unxz {} +
	find "$tmp/root/$moddir" -name '*.zst' -exec unzstd -q --rm {} +
	cp "$module_root/$moddir"/modules.builtin* "$tmp/root/$moddir" 2>/dev/null || :
	depmod -b "$tmp/root" "$release" 2>/dev/null
}

copy_tree()
{
	for path in "$top"/*; do
		case $build/ in
		"$path"/*)	;;
		*)		[ "$path" = "$top/build" ] || copy "$path" "tlpcraft/${path##*/}" ;;
		esac
	done
	copy "$build/tlpcraft" tlpcraft/build/tlpcraft
	ln -s /tlpcraft/build/tlpcraft "$tmp/root/usr/bin"
	[ ! -d "$build/selftests/module" ] ||
		copy "$build/selftests/module" tlpcraft/build/selftests/module
	[ ! -d "${TLPCRAFT_SHARED:-}" ] || copy "$TLPCRAFT_SHARED" shared
}

populate_root()
{
	need cpio modprobe depmod
	(cd "$tmp/root" && mkdir bin dev etc host proc root run sys tlpcraft tmp)
	printf '%s\n' root:x:0:0::/root:/bin/sh nobody:x:65534:65534::/tmp:/bin/sh \
		>"$tmp/root/etc/passwd"
	printf '%s\n' root:x:0: nogroup:x:65534: >"$tmp/root/etc/group"
	echo "load_module=$load_module share=${share:+yes} terminal=$(quote "${TERM:-vt100}")" \
		"size='$(stty size <&5 2>/dev/null)'" >"$tmp/root/etc/lab"
	copy_programs
	copy_modules
	if [ -n "$installed" ]; then copy "$installed/usr" usr; else copy_tree; fi
}

# copy_user_files PATH[:TO]...
copy_user_files()
{
	for path; do
		case $path in
		*:/*)	copy "${path%:/*}" "${path##*:/}" ;;
		*)	copy "$path" "tlpcraft/$(basename "$path")" ;;
		esac
	done
}

pack_root()
{
	copy_libraries
	chmod -R u+w,go+rX "$tmp/root"
	(cd "$tmp/root" && find . | cpio -o -H newc -R 0:0 --quiet) >"$tmp/initramfs"
}
