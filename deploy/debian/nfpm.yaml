# deploy/release sets the variables. Paths start at the root of the checkout.
name: tictacssh
version: ${VERSION}
arch: ${ARCH}
section: games
maintainer: The tictacssh project
description: |-
  multiplayer tic-tac-toe over SSH
  A game server that players reach with any SSH client. It listens on port 2222.
depends:
  - init-system-helpers
  - passwd
recommends:
  - ca-certificates # for --https
contents:
  - src: ${BINARY}
    dst: /usr/bin/tictacssh
    expand: true
    file_info: { mode: 0755 }
  - src: deploy/tictacssh.service
    dst: /lib/systemd/system/tictacssh.service
    file_info: { mode: 0644 }
  - src: deploy/environment
    dst: /usr/share/tictacssh/environment
    file_info: { mode: 0644 }
  - dst: /etc/tictacssh
    type: dir
    file_info: { mode: 0755 }
  - src: deploy/port-22.conf
    dst: /usr/share/tictacssh/port-22.conf
    file_info: { mode: 0644 }
  - src: docs/*.md # laid out as in the checkout, so that the links work
    dst: /usr/share/doc/tictacssh/docs/
    file_info: { mode: 0644 }
  - src: CHANGELOG.md
    dst: /usr/share/doc/tictacssh/CHANGELOG.md
    file_info: { mode: 0644 }
scripts:
  postinstall: deploy/debian/postinst
  preremove: deploy/debian/prerm
  postremove: deploy/debian/postrm
