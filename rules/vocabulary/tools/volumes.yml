options:
  cryptsetup: -d --key-file --type -M --header -S --key-slot -c --cipher -s --key-size --keyfile-size --keyfile-offset
  gocryptfs|encfs|cryfs: -passfile --passfile -extpass --extpass -config
  umount|fusermount|fusermount3: -t
facts:
  volume.unlocked:
    - run: cryptsetup open|luksOpen $DEVICE $NAME
      without: --test-passphrase
      what: encrypted volume
      undo: cryptsetup close $NAME
    - run: [cryptdisks_start $NAME, systemd-cryptsetup attach $NAME $DEVICE]
      what: encrypted volume
    - run: udisksctl unlock -b|--block-device $NAME
      what: encrypted volume
      undo: udisksctl lock -b $NAME
    - run: [gocryptfs|encfs|cryfs $DEVICE $NAME, mount $DEVICE $NAME -t ecryptfs]
      without: ' -+(init|info|passwd|u)\b'
      what: decrypted mount
      undo: umount $NAME
    - run: veracrypt
      without: ' (-d|-u|-l|-c|--dismount|--unmount|--list|--create|--version)\b'
      text: ' (?P<DEVICE>[^\s-]\S*) (?P<NAME>/(mnt|media|tmp)\S*)'
      what: VeraCrypt volume
    - {run: zfs load-key $NAME, what: ZFS dataset, undo: zfs unload-key $NAME}
    - {run: fscrypt unlock $NAME, what: encrypted folder, undo: fscrypt lock $NAME}
    - run: hdiutil attach $DEVICE -stdinpass [-mountpoint $NAME]
      what: disk image
  volume.locked:
    - run:
        - cryptsetup close|luksClose|remove $NAME
        - cryptdisks_stop $NAME
        - systemd-cryptsetup detach $NAME
        - dmsetup remove $NAME
        - udisksctl lock -b|--block-device $NAME
      what: encrypted volume
    - {run: umount|fusermount|fusermount3 $NAME..., what: decrypted mount}
    - {run: veracrypt -d|-u|--dismount|--unmount, what: VeraCrypt volume}
    - {run: [zfs unload-key $NAME, zfs unmount|umount $NAME -u, zfs unload-key -a, zpool export], what: ZFS dataset}
    - {run: fscrypt lock $NAME, what: encrypted folder}
    - {run: hdiutil detach|eject, what: disk image}
  credential.minted:
    - {run: cryptsetup luksAddKey $USER, what: LUKS key}
  credential.revoked:
    - {run: cryptsetup luksKillSlot|luksRemoveKey $USER, what: LUKS key}
