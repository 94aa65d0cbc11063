project: 1Password
rules:
  - kinds: OnePasswordItem.onepassword.com
    evidence:
      level: docs
      repository: 1Password/onepassword-operator
      path: api/v1/onepassworditem_types.go
    checks:
      - is: Ready
