project: 1Password
rules:
  - kinds: OnePasswordItem.onepassword.com
    evidence:
      level: controller
      repository: 1Password/onepassword-operator
      path: internal/controller/onepassworditem_controller.go
      commit: "9c3b1b940d79"
    checks:
      - is: Ready
    waives:
      generation: Its status records no generation.
