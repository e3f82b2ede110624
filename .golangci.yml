version: "2"

run:
  build-tags: [slow]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [tictacssh]

linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - gocritic
    - misspell
    - modernize
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usetesting
  exclusions:
    presets: [std-error-handling]
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
    # The arrows of docs/architecture.md: each package may import only the listed ones of ours.
    depguard:
      rules:
        leaves:
          list-mode: lax
          files: ["**/engine/*.go", "**/lobby/rating/*.go", "**/lobby/quota/*.go", "**/lobby/secret/*.go", "**/tui/terminal/*.go", "**/keys/*.go", "!$test"]
          deny: [{pkg: tictacssh, desc: this package stands alone}]
        on-engine:
          list-mode: lax
          files: ["**/engine/bot/*.go", "**/engine/bot/**/*.go", "**/lobby/match/*.go", "**/lobby/refusal/*.go", "**/tui/classic/*.go", "!$test"]
          allow: [tictacssh/engine$, tictacssh/engine/bot/]
          deny: [{pkg: tictacssh, desc: this package knows only the rules}]
        puzzle:
          list-mode: lax
          files: ["**/engine/puzzle/*.go", "!$test"]
          allow: [tictacssh/engine$]
          deny: [{pkg: tictacssh, desc: the prover shares no search with the computer}]
        tournament:
          list-mode: lax
          files: ["**/lobby/tournament/*.go", "!$test"]
          allow: [tictacssh/engine$, tictacssh/lobby/match$]
          deny: [{pkg: tictacssh, desc: a tournament knows neither rooms nor storage}]
        store:
          list-mode: lax
          files: ["**/lobby/store/*.go", "!$test"]
          allow: [tictacssh/engine$, tictacssh/engine/puzzle$, tictacssh/lobby/match$, tictacssh/lobby/tournament$, tictacssh/lobby/rating$, tictacssh/lobby/refusal$]
          deny: [{pkg: tictacssh, desc: the store knows only what it stores}]
        account:
          list-mode: lax
          files: ["**/lobby/account/*.go", "!$test"]
          allow: [tictacssh/engine$, tictacssh/lobby/match$, tictacssh/lobby/quota$, tictacssh/lobby/refusal$, tictacssh/lobby/secret$, tictacssh/lobby/store$]
          deny: [{pkg: tictacssh, desc: an account knows no room}]
        archive:
          list-mode: lax
          files: ["**/lobby/archive/*.go", "!$test"]
          allow: [tictacssh/engine, tictacssh/lobby/account$, tictacssh/lobby/match$, tictacssh/lobby/rating$, tictacssh/lobby/refusal$, tictacssh/lobby/secret$, tictacssh/lobby/store$]
          deny: [{pkg: tictacssh, desc: the archive knows no live state}]
        room:
          list-mode: lax
          files: ["**/lobby/room/*.go", "!$test"]
          allow: [tictacssh/engine, tictacssh/lobby/account$, tictacssh/lobby/match$, tictacssh/lobby/tournament$, tictacssh/lobby/quota$, tictacssh/lobby/refusal$, tictacssh/lobby/secret$, tictacssh/lobby/store$]
          deny: [{pkg: tictacssh, desc: a room knows neither the lobby nor other rooms}]
        lobby:
          list-mode: lax
          files: ["**/lobby/*.go", "!$test"]
          allow: [tictacssh/engine, tictacssh/lobby/account$, tictacssh/lobby/archive$, tictacssh/lobby/match$, tictacssh/lobby/tournament$, tictacssh/lobby/quota$, tictacssh/lobby/refusal$, tictacssh/lobby/room$, tictacssh/lobby/secret$, tictacssh/lobby/store$]
          deny: [{pkg: tictacssh, desc: 'the lobby knows no words, commands or interface'}]
        wording:
          list-mode: lax
          files: ["**/lobby/wording/*.go", "!$test"]
          allow: [tictacssh/engine$, tictacssh/engine/bot$, tictacssh/engine/puzzle$, tictacssh/lobby/account$, tictacssh/lobby/archive$, tictacssh/lobby/match$, tictacssh/lobby/tournament$, tictacssh/lobby/room$]
          deny: [{pkg: tictacssh, desc: wording only reads values}]
        command:
          list-mode: lax
          files: ["**/lobby/command/*.go", "!$test"]
          allow: [tictacssh/engine, tictacssh/lobby$, tictacssh/lobby/account$, tictacssh/lobby/archive$, tictacssh/lobby/match$, tictacssh/lobby/tournament$, tictacssh/lobby/refusal$, tictacssh/lobby/room$, tictacssh/lobby/wording$]
          deny: [{pkg: tictacssh, desc: a command knows no interface}]
        protocol:
          list-mode: lax
          files: ["**/lobby/protocol/*.go", "!$test"]
          allow: [tictacssh/engine$, tictacssh/engine/bot$, tictacssh/engine/puzzle$, tictacssh/lobby$, tictacssh/lobby/account$, tictacssh/lobby/command$, tictacssh/lobby/match$, tictacssh/lobby/tournament$, tictacssh/lobby/refusal$, tictacssh/lobby/room$, tictacssh/lobby/wording$]
          deny: [{pkg: tictacssh, desc: the protocol knows no transport}]
        canvas:
          list-mode: lax
          files: ["**/tui/canvas/*.go", "!$test"]
          allow: [tictacssh/tui/terminal$]
          deny: [{pkg: tictacssh, desc: a canvas knows no game}]
        board:
          list-mode: lax
          files: ["**/tui/board/*.go", "!$test"]
          allow: [tictacssh/engine$, tictacssh/tui/canvas$]
          deny: [{pkg: tictacssh, desc: a board knows no lobby}]
        interfaces:
          list-mode: lax
          files: ["**/tui/*.go", "**/tui/plain/*.go", "!$test"]
          allow: [tictacssh/engine, tictacssh/lobby$, tictacssh/lobby/account$, tictacssh/lobby/archive$, tictacssh/lobby/command$, tictacssh/lobby/match$, tictacssh/lobby/tournament$, tictacssh/lobby/protocol$, tictacssh/lobby/refusal$, tictacssh/lobby/room$, tictacssh/lobby/wording$, tictacssh/tui/board$, tictacssh/tui/canvas$, tictacssh/tui/terminal$]
          deny: [{pkg: tictacssh, desc: an interface sees only the lobby}]
        gate:
          list-mode: lax
          files: ["**/server/gate/*.go", "!$test"]
          allow: [tictacssh/lobby/account$, tictacssh/lobby/quota$, tictacssh/lobby/refusal$, tictacssh/lobby/wording$]
          deny: [{pkg: tictacssh, desc: the gate only counts}]
        web:
          list-mode: lax
          files: ["**/server/web/*.go", "!$test"]
          deny: [{pkg: tictacssh, desc: the web package only carries bytes}]
        no-transport:
          list-mode: lax
          files: ["**/engine/**", "**/lobby/**", "**/server/gate/*.go", "!$test"]
          deny:
            - {pkg: charm.land, desc: terminals and SSH belong to tui and server}
            - {pkg: golang.org/x/crypto/ssh, desc: SSH belongs to server}
            - {pkg: net/http, desc: HTTP belongs to server}
        server:
          list-mode: lax
          files: ["**/server/*.go", "!$test"]
          deny:
            - {pkg: tictacssh/lobby/store, desc: storage goes through the lobby}
            - {pkg: tictacssh/lobby/rating, desc: ratings go through the lobby}
