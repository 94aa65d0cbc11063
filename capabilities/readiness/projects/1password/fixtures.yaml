- healthy:
    apiVersion: onepassword.com/v1
    kind: OnePasswordItem
    metadata: { name: db, generation: 2 }
    spec: { itemPath: vaults/shop/items/db }
    status:
      conditions:
        - { type: Ready, status: "True" }
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: no Ready
  broken:
    - why: the item is missing
      with: { status: { conditions: [{ type: Ready, status: "False", message: no such item }] } }
      says: no such item
