- healthy:
    apiVersion: cert-manager.io/v1
    kind: Certificate
    metadata: { name: shop, generation: 2 }
    spec: { secretName: shop-tls }
    status:
      conditions:
        - { type: Ready, status: "True", reason: Ready, observedGeneration: 2 }
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
  broken:
    - why: it is being reissued
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Ready, status: "True" },
                  { type: Issuing, status: "True", reason: Renewing },
                ],
            },
        }
      says: Issuing
    - why: issuance failed and will be retried
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Ready, status: "False", reason: DoesNotExist },
                  { type: Issuing, status: "False", reason: Failed },
                ],
            },
        }
      says: DoesNotExist
    - why: its renewal failed
      with: { status.conditions: [Ready=True:Ready@2, Issuing=False:Failed@2] }
      says: "renewal failed"
  alsoHealthy:
    - why: an edit that failed was reverted
      with: { status.conditions: [Ready=True:Ready@2, Issuing=False:Failed@1] }
    - why: it was just issued
      with: { status.conditions: [Ready=True:Ready@2, Issuing=False:Issued@2] }

- healthy:
    apiVersion: cert-manager.io/v1
    kind: CertificateRequest
    metadata: { name: shop-1, generation: 2 }
    spec: { issuerRef: { name: ca } }
    status:
      conditions:
        - { type: Approved, status: "True" }
        - { type: Ready, status: "True", reason: Issued }
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: no Ready
  broken:
    - why: it was denied
      with: { status: { conditions: [{ type: Denied, status: "True", reason: policy }] } }
      state: Failed
      says: Denied
    - why: the issuer is working on it
      with: { status: { conditions: [{ type: Ready, status: "False", reason: Pending }] } }
      says: Pending

- healthy:
    apiVersion: acme.cert-manager.io/v1
    kind: Order
    metadata: { name: shop-1-7, generation: 2 }
    spec: { dnsNames: [shop.example.com] }
    status:
      state: valid
      certificate: Y2VydA==
  broken:
    - why: it is invalid
      with: { status: { state: invalid } }
      state: Failed
      says: invalid
    - why: its certificate has not been fetched
      with: { status.certificate: null }
      says: "certificate"

- healthy:
    apiVersion: trust.cert-manager.io/v1alpha1
    kind: Bundle
    metadata: { name: roots, generation: 2 }
    spec: { sources: [{ useDefaultCAs: true }] }
    status:
      conditions:
        - { type: Synced, status: "True", observedGeneration: 2 }
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
  broken:
    - why: a source is missing
      with: { status: { conditions: [{ type: Synced, status: "False", reason: SourceNotFound }] } }
      says: SourceNotFound

- healthy:
    apiVersion: cert-manager.io/v1
    kind: ClusterIssuer
    status: { conditions: [Ready=True:KeyPairVerified@2] }

- healthy:
    apiVersion: trust-manager.io/v1alpha2
    kind: ClusterBundle
    status: { conditions: [Synced=True:Synced@2] }

- healthy:
    apiVersion: policy.cert-manager.io/v1alpha1
    kind: CertificateRequestPolicy
    status: { conditions: [Ready=True:Ready@2] }
