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
          files: ["**/engine/*.go", "**/lobby/rating/*.go", "**/lobby/quota/*.go", "**/tui/terminal/*.go", "**/keys/*.go", "!$test"]
          deny: [{pkg: tictacssh, desc: this package stands alone}]
        on-engine:
          list-mode: lax
          files: ["**/engine/bot/*.go", "**/lobby/match/*.go", "**/tui/classic/*.go", "!$test"]
          allow: [tictacssh/engine$, tictacssh/engine/bot/]
          deny: [{pkg: tictacssh, desc: this package knows only the rules}]
        store:
          list-mode: lax
          files: ["**/lobby/store/*.go", "!$test"]
          allow: [tictacssh/engine$, tictacssh/lobby/match$, tictacssh/lobby/rating$]
          deny: [{pkg: tictacssh, desc: the store knows only what it stores}]
        lobby:
          list-mode: lax
          files: ["**/lobby/*.go", "!$test"]
          allow: [tictacssh/engine, tictacssh/lobby]
          deny:
            - {pkg: tictacssh, desc: the lobby knows no interface}
            - {pkg: golang.org/x/crypto/ssh, desc: no SSH in the domain}
        interfaces:
          list-mode: lax
          files: ["**/tui/*.go", "**/tui/plain/*.go", "!$test"]
          allow: [tictacssh/engine$, tictacssh/lobby$, tictacssh/lobby/match$]
          deny: [{pkg: tictacssh, desc: an interface sees only the lobby}]
        gate:
          list-mode: lax
          files: ["**/server/gate/*.go", "!$test"]
          allow: [tictacssh/lobby$, tictacssh/lobby/quota$]
          deny:
            - {pkg: tictacssh, desc: the gate only counts}
            - {pkg: charm.land, desc: the gate knows no protocol}
            - {pkg: golang.org/x/crypto/ssh, desc: the gate knows no protocol}
            - {pkg: net/http, desc: the gate knows no protocol}
        server:
          list-mode: lax
          files: ["**/server/*.go", "!$test"]
          deny:
            - {pkg: tictacssh/lobby/store, desc: storage goes through the lobby}
            - {pkg: tictacssh/lobby/rating, desc: ratings go through the lobby}
