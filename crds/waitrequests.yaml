# Generated from capabilities/api by `make generate`. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: waitrequests.waitrequest.dev
spec:
  group: waitrequest.dev
  scope: Namespaced
  names:
    kind: WaitRequest
    plural: waitrequests
    singular: waitrequest
    shortNames:
      - wr
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      selectableFields:
        - jsonPath: .status.phase
      additionalPrinterColumns:
        - name: Phase
          type: string
          jsonPath: .status.phase
        - name: Met
          type: string
          jsonPath: .status.progress
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
        - name: Blocked
          type: date
          jsonPath: .status.blockedSince
        - name: Message
          type: string
          jsonPath: .status.message
        - name: Deadline
          type: string
          jsonPath: .status.deadline
          priority: 1
        - name: Release
          type: string
          jsonPath: .status.release
          priority: 1
      schema:
        openAPIV3Schema:
          description: WaitRequest waits until its targets are met, one fails, or its
            deadline passes, and says what blocks.
          type: object
          required:
            - spec
          properties:
            spec:
              type: object
              properties:
                targets:
                  minItems: 1
                  maxItems: 32
                  type: array
                  items:
                    type: object
                    properties:
                      name:
                        description: "A unique name to show in status. Default: like Deployment/api."
                        type: string
                        minLength: 1
                        maxLength: 253
                      stableFor:
                        description: In place of spec.stableFor, for this target.
                        type: string
                        maxLength: 64
                      successThreshold:
                        description: In place of spec.successThreshold, for this target.
                        type: integer
                        minimum: 1
                        maximum: 2147483647
                      failureThreshold:
                        description: Fails the target after this many looks in a row, at least interval
                          apart, that saw a value out of range or met failOn.
                          Without it, prometheus never fails, and failOn fails
                          at once.
                        type: integer
                        minimum: 1
                        maximum: 2147483647
                      resource:
                        type: object
                        properties:
                          kind:
                            type: string
                            maxLength: 320
                            pattern: ^[A-Za-z][-A-Za-z0-9.]*$
                            description: "Whatever kubectl takes, in any case: Deployment, deploy,
                              deployments.apps."
                          apiVersion:
                            description: "Default: the server's preferred version."
                            type: string
                            maxLength: 320
                            pattern: ^([a-z0-9][-a-z0-9.]*\/)?[a-z][-a-z0-9]*$
                          namespace:
                            description: "Default: the request's. \"*\" for all, with selector or all.
                              Ignored for cluster-scoped kinds."
                            type: string
                            maxLength: 63
                            pattern: ^([*]|[a-z0-9]([-a-z0-9]*[a-z0-9])?)$
                          cluster:
                            type: object
                            properties:
                              secret:
                                type: string
                                maxLength: 253
                                pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                                description: A Secret in the request's namespace that holds a kubeconfig.
                              key:
                                description: "Its key. Default: value, then value.yaml."
                                type: string
                                maxLength: 253
                                pattern: ^[-._a-zA-Z0-9]+$
                            required:
                              - secret
                            description: Look in another cluster, with the token or certificate in this
                              kubeconfig.
                          name:
                            description: One object.
                            type: string
                            minLength: 1
                            maxLength: 253
                            pattern: ^[^/%]+$
                          names:
                            description: Several objects. One that is missing counts as Pending.
                            minItems: 1
                            maxItems: 1000
                            type: array
                            items:
                              type: string
                              minLength: 1
                              maxLength: 253
                              pattern: ^[^/%]+$
                          selector:
                            description: The objects with these labels. They may come and go during the
                              wait.
                            type: object
                            properties:
                              matchLabels:
                                description: Labels that an object must have, with these values.
                                type: object
                                additionalProperties:
                                  type: string
                                  maxLength: 63
                              matchExpressions:
                                description: Further requirements, all of which must hold.
                                type: array
                                items:
                                  type: object
                                  properties:
                                    key:
                                      type: string
                                      maxLength: 317
                                      description: The label's key.
                                    operator:
                                      type: string
                                      enum:
                                        - In
                                        - NotIn
                                        - Exists
                                        - DoesNotExist
                                      description: How the label relates to the values.
                                    values:
                                      description: For In and NotIn.
                                      type: array
                                      items:
                                        type: string
                                        maxLength: 63
                                  required:
                                    - key
                                    - operator
                          all:
                            description: "true: every object of the kind in the namespace."
                            type: boolean
                          fieldSelector:
                            description: "Narrows selector or all, as in kubectl: spec.nodeName=node-1."
                            type: string
                            minLength: 1
                            maxLength: 4096
                          minCount:
                            description: "With selector or all: fewer matches is Pending. 0 lets none pass.
                              Default: 1."
                            type: integer
                            minimum: 0
                            maximum: 2147483647
                          atLeast:
                            description: 'How many of the set must be met: a number, or a percentage like
                              "80%", rounded up. Default: all.'
                            x-kubernetes-int-or-string: true
                          when:
                            description: "Tests that say which version of the object is meant: condition=,
                              jsonpath= or cel=. Until all hold, neither for nor
                              failOn is tried."
                            maxItems: 16
                            type: array
                            items:
                              type: string
                              maxLength: 4096
                          for:
                            description: "The goal: ready, available, create, delete,
                              condition=Type[=Status], jsonpath={path}[=value]
                              or cel=expression. Default: ready."
                            type: string
                            maxLength: 4096
                          failOn:
                            description: "Tests that fail the object at once, and outrank for: condition=,
                              jsonpath=, cel=, delete, stuck, or stuck=2m for
                              any root cause that stands for that long."
                            maxItems: 16
                            type: array
                            items:
                              type: string
                              maxLength: 4096
                          ignoreGeneration:
                            description: Skip the stale-status check, for controllers that never advance
                              observedGeneration.
                            type: boolean
                        required:
                          - kind
                        description: Any Kubernetes object, or a set of them.
                        x-kubernetes-validations:
                          - rule: "(has(self.name) ? 1 : 0) + (has(self.names) ? 1 : 0) +
                              (has(self.selector) ? 1 : 0) + (has(self.all) ? 1
                              : 0) == 1"
                            message: set exactly one of name, names, selector, all
                      eks:
                        type: object
                        properties:
                          region:
                            type: string
                            maxLength: 40
                            pattern: ^[a-z]{2,4}(-[a-z]+)+-[0-9]{1,2}$
                            description: The AWS region, like eu-west-1.
                          cluster:
                            type: string
                            maxLength: 100
                            pattern: ^[0-9A-Za-z][-A-Za-z0-9_]*$
                            description: The cluster's name.
                          nodegroup:
                            description: Wait for this nodegroup of the cluster.
                            type: string
                            maxLength: 100
                            pattern: ^[0-9A-Za-z][-A-Za-z0-9_]*$
                          addon:
                            description: Wait for this addon of the cluster.
                            type: string
                            maxLength: 100
                            pattern: ^[0-9A-Za-z][-A-Za-z0-9_]*$
                          updateId:
                            description: Follow this update of the cluster, nodegroup or addon.
                            type: string
                            maxLength: 100
                            pattern: ^[0-9A-Za-z][-A-Za-z0-9_]*$
                          version:
                            description: 'It must also have this version. Quote it: "1.34".'
                            type: string
                            minLength: 1
                            maxLength: 100
                          for:
                            description: "The status awaited, or delete. Default: ACTIVE; with updateId,
                              Successful."
                            type: string
                            maxLength: 40
                          credentialsSecret:
                            description: "A Secret in the request's namespace. Default: the operator's own
                              identity."
                            type: string
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                        required:
                          - region
                          - cluster
                        description: An EKS cluster, nodegroup, addon or update.
                      azureVM:
                        type: object
                        properties:
                          subscriptionId:
                            type: string
                            maxLength: 36
                            pattern: ^[0-9A-Fa-f]{8}(-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}$
                            description: The subscription's id, a GUID.
                          resourceGroup:
                            type: string
                            maxLength: 90
                            pattern: ^[-\p{L}\p{Nd}_().]*[-\p{L}\p{Nd}_()]$
                            description: The resource group that holds the VMs.
                          names:
                            minItems: 1
                            maxItems: 50
                            type: array
                            items:
                              type: string
                              maxLength: 64
                              pattern: ^[0-9A-Za-z]([-0-9A-Za-z_.]*[0-9A-Za-z_])?$
                            description: The VMs, all of which must be in the state awaited.
                          for:
                            description: "The power state awaited, or delete. Default: running."
                            type: string
                            maxLength: 40
                          credentialsSecret:
                            description: "A Secret in the request's namespace. Default: the operator's own
                              identity."
                            type: string
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                        required:
                          - subscriptionId
                          - resourceGroup
                          - names
                        description: Azure virtual machines.
                      exec:
                        type: object
                        properties:
                          pod:
                            description: The pod's name.
                            type: string
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                          selector:
                            description: "Picks one running pod with these labels: a ready one first, then
                              by name."
                            type: object
                            properties:
                              matchLabels:
                                description: Labels that an object must have, with these values.
                                type: object
                                additionalProperties:
                                  type: string
                                  maxLength: 63
                              matchExpressions:
                                description: Further requirements, all of which must hold.
                                type: array
                                items:
                                  type: object
                                  properties:
                                    key:
                                      type: string
                                      maxLength: 317
                                      description: The label's key.
                                    operator:
                                      type: string
                                      enum:
                                        - In
                                        - NotIn
                                        - Exists
                                        - DoesNotExist
                                      description: How the label relates to the values.
                                    values:
                                      description: For In and NotIn.
                                      type: array
                                      items:
                                        type: string
                                        maxLength: 63
                                  required:
                                    - key
                                    - operator
                          namespace:
                            description: "The pod's namespace. Default: the request's."
                            type: string
                            maxLength: 63
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                          container:
                            description: "Default: the one in the pod's
                              kubectl.kubernetes.io/default-container
                              annotation, or its first."
                            type: string
                            maxLength: 63
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                          command:
                            minItems: 1
                            maxItems: 256
                            type: array
                            items:
                              type: string
                              maxLength: 16384
                            description: The program and its arguments. No shell reads them. It runs on
                              every look.
                          stdoutContains:
                            description: Text that standard output must also hold.
                            type: string
                            minLength: 1
                            maxLength: 4096
                        required:
                          - command
                        description: A command in a container, met when it exits with 0.
                        x-kubernetes-validations:
                          - rule: "(has(self.pod) ? 1 : 0) + (has(self.selector) ? 1 : 0) == 1"
                            message: set exactly one of pod, selector
                      file:
                        type: object
                        properties:
                          pod:
                            description: The pod's name.
                            type: string
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                          selector:
                            description: "Picks one running pod with these labels: a ready one first, then
                              by name."
                            type: object
                            properties:
                              matchLabels:
                                description: Labels that an object must have, with these values.
                                type: object
                                additionalProperties:
                                  type: string
                                  maxLength: 63
                              matchExpressions:
                                description: Further requirements, all of which must hold.
                                type: array
                                items:
                                  type: object
                                  properties:
                                    key:
                                      type: string
                                      maxLength: 317
                                      description: The label's key.
                                    operator:
                                      type: string
                                      enum:
                                        - In
                                        - NotIn
                                        - Exists
                                        - DoesNotExist
                                      description: How the label relates to the values.
                                    values:
                                      description: For In and NotIn.
                                      type: array
                                      items:
                                        type: string
                                        maxLength: 63
                                  required:
                                    - key
                                    - operator
                          namespace:
                            description: "The pod's namespace. Default: the request's."
                            type: string
                            maxLength: 63
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                          container:
                            description: "Default: the one in the pod's
                              kubectl.kubernetes.io/default-container
                              annotation, or its first."
                            type: string
                            maxLength: 63
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                          path:
                            type: string
                            minLength: 1
                            maxLength: 4096
                            description: An absolute path in the container.
                          sha256:
                            description: The digest that the file must have, as 64 hex digits.
                            type: string
                            maxLength: 64
                            pattern: ^[0-9a-fA-F]{64}$
                          copyFrom:
                            type: object
                            properties:
                              configMap:
                                description: A ConfigMap in the request's namespace.
                                type: string
                                maxLength: 253
                                pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                              secret:
                                description: A Secret in the request's namespace.
                                type: string
                                maxLength: 253
                                pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                              key:
                                description: The key to copy. Without it, every key becomes a file in the
                                  directory at path.
                                type: string
                                maxLength: 253
                                pattern: ^[-._a-zA-Z0-9]+$
                            description: Copies the file in first, whenever its digest differs from the
                              source's.
                            x-kubernetes-validations:
                              - rule: "(has(self.configMap) ? 1 : 0) + (has(self.secret) ? 1 : 0) == 1"
                                message: set exactly one of configMap, secret
                        required:
                          - path
                        description: A file in a container, optionally copied there from a ConfigMap or
                          a Secret.
                        x-kubernetes-validations:
                          - rule: "(has(self.pod) ? 1 : 0) + (has(self.selector) ? 1 : 0) == 1"
                            message: set exactly one of pod, selector
                          - rule: self.path.startsWith('/')
                            message: path must be absolute, like /etc/app/config.yaml
                      http:
                        type: object
                        properties:
                          url:
                            type: string
                            maxLength: 2048
                            description: What to call. A short host name is a Service in the request's
                              namespace.
                          method:
                            description: "Default: GET."
                            type: string
                            enum:
                              - GET
                              - HEAD
                              - POST
                          body:
                            description: Text to send as the body.
                            type: string
                            maxLength: 16384
                          status:
                            description: "Status codes that count. Default: any 2xx. A listed redirect is
                              not followed."
                            minItems: 1
                            maxItems: 32
                            type: array
                            items:
                              type: integer
                              minimum: 200
                              maximum: 599
                          bodyContains:
                            description: Text that the body's first 1 MiB must hold.
                            type: string
                            minLength: 1
                            maxLength: 4096
                          cel:
                            description: 'A CEL test over the JSON body, which is self: self.status ==
                              "UP".'
                            type: string
                            maxLength: 4096
                          failOn:
                            description: A CEL test over the JSON body that fails the target.
                            type: string
                            maxLength: 4096
                          headers:
                            description: Headers to send.
                            type: object
                            additionalProperties:
                              type: string
                              maxLength: 4096
                          headersSecret:
                            description: A Secret in the request's namespace. Each key is sent as a header.
                            type: string
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                          headersFrom:
                            description: "Headers to send, each from a Secret: Header-Name: {secret, key}."
                            type: object
                            additionalProperties:
                              type: object
                              properties:
                                secret:
                                  type: string
                                  maxLength: 253
                                  pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                                  description: A Secret in the request's namespace.
                                key:
                                  type: string
                                  minLength: 1
                                  maxLength: 253
                                  description: The key whose value is used, without a final line break.
                              required:
                                - secret
                                - key
                          basicAuth:
                            description: A login for HTTP basic authentication.
                            type: object
                            properties:
                              user:
                                description: Who logs in.
                                type: string
                                minLength: 1
                                maxLength: 128
                              userFrom:
                                description: The user, from a Secret's key.
                                type: object
                                properties:
                                  secret:
                                    type: string
                                    maxLength: 253
                                    pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                                    description: A Secret in the request's namespace.
                                  key:
                                    type: string
                                    minLength: 1
                                    maxLength: 253
                                    description: The key whose value is used, without a final line break.
                                required:
                                  - secret
                                  - key
                              passwordFrom:
                                type: object
                                properties:
                                  secret:
                                    type: string
                                    maxLength: 253
                                    pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                                    description: A Secret in the request's namespace.
                                  key:
                                    type: string
                                    minLength: 1
                                    maxLength: 253
                                    description: The key whose value is used, without a final line break.
                                required:
                                  - secret
                                  - key
                                description: The password, from a Secret's key.
                            required:
                              - passwordFrom
                          caConfigMap:
                            description: A ConfigMap in the request's namespace with the only PEM
                              certificates to trust.
                            type: string
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                          caSecret:
                            description: As caConfigMap, but a Secret.
                            type: string
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                          serverName:
                            description: "The name that the certificate must have. Default: the host."
                            type: string
                            maxLength: 254
                            pattern: ^[-A-Za-z0-9_.:]+$
                          clientCertSecret:
                            description: A Secret with the tls.crt and tls.key to present.
                            type: string
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                          insecureSkipVerify:
                            description: Accept any certificate. Not with a credential.
                            type: boolean
                        required:
                          - url
                        description: Waits until a URL gives a matching reply.
                      tcp:
                        type: object
                        properties:
                          address:
                            type: string
                            maxLength: 260
                            description: host:port, like api:8080. A short name is a Service in the
                              request's namespace.
                          send:
                            description: Text to send once connected.
                            type: string
                            minLength: 1
                            maxLength: 4096
                          expect:
                            description: "Text that the reply's first 1 MiB must hold. Empty: any connection
                              counts."
                            type: string
                            maxLength: 4096
                          tls:
                            description: "Use TLS. Default: false."
                            type: boolean
                          caConfigMap:
                            description: A ConfigMap in the request's namespace with the only PEM
                              certificates to trust.
                            type: string
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                          caSecret:
                            description: As caConfigMap, but a Secret.
                            type: string
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                          serverName:
                            description: "The name that the certificate must have. Default: the host."
                            type: string
                            maxLength: 254
                            pattern: ^[-A-Za-z0-9_.:]+$
                          clientCertSecret:
                            description: A Secret with the tls.crt and tls.key to present.
                            type: string
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                          insecureSkipVerify:
                            description: Accept any certificate. Not with a credential.
                            type: boolean
                        required:
                          - address
                        description: Waits until a TCP port accepts a connection and keeps it, or gives
                          a matching reply.
                      dns:
                        type: object
                        properties:
                          name:
                            type: string
                            maxLength: 254
                            description: The name to look up. A short name is a Service in the request's
                              namespace.
                          type:
                            description: "The record type. Default: A or AAAA."
                            type: string
                            enum:
                              - A
                              - AAAA
                              - CNAME
                              - MX
                              - NS
                              - SRV
                              - TXT
                          contains:
                            description: A whole record that must be among the answers. For SRV, host or
                              host:port.
                            type: string
                            minLength: 1
                            maxLength: 2048
                        required:
                          - name
                        description: Waits until a name resolves.
                      grpc:
                        type: object
                        properties:
                          address:
                            type: string
                            maxLength: 260
                            description: host:port, like api:8080. A short name is a Service in the
                              request's namespace.
                          service:
                            description: "The service to ask about. Default: the server as a whole."
                            type: string
                            maxLength: 253
                          tls:
                            description: "Use TLS. Default: false."
                            type: boolean
                          caConfigMap:
                            description: A ConfigMap in the request's namespace with the only PEM
                              certificates to trust.
                            type: string
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                          caSecret:
                            description: As caConfigMap, but a Secret.
                            type: string
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                          serverName:
                            description: "The name that the certificate must have. Default: the host."
                            type: string
                            maxLength: 254
                            pattern: ^[-A-Za-z0-9_.:]+$
                          clientCertSecret:
                            description: A Secret with the tls.crt and tls.key to present.
                            type: string
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                          insecureSkipVerify:
                            description: Accept any certificate. Not with a credential.
                            type: boolean
                        required:
                          - address
                        description: Waits until the standard gRPC health check says SERVING.
                      postgres:
                        type: object
                        properties:
                          address:
                            type: string
                            maxLength: 260
                            description: host:port, like api:8080. A short name is a Service in the
                              request's namespace.
                          database:
                            description: The database to open.
                            type: string
                            minLength: 1
                            maxLength: 128
                          user:
                            description: Who logs in. With no user, the listener need only answer.
                            type: string
                            minLength: 1
                            maxLength: 128
                          userFrom:
                            description: The user, from a Secret's key.
                            type: object
                            properties:
                              secret:
                                type: string
                                maxLength: 253
                                pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                                description: A Secret in the request's namespace.
                              key:
                                type: string
                                minLength: 1
                                maxLength: 253
                                description: The key whose value is used, byte for byte.
                            required:
                              - secret
                              - key
                          passwordFrom:
                            description: The password, from a key of a Secret in the request's namespace.
                            type: object
                            properties:
                              secret:
                                type: string
                                maxLength: 253
                                pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                                description: A Secret in the request's namespace.
                              key:
                                type: string
                                minLength: 1
                                maxLength: 253
                                description: The key whose value is used, byte for byte.
                            required:
                              - secret
                              - key
                          query:
                            description: One read-only statement. Without cel, it must return a value that
                              is not false, 0, NULL or off.
                            type: string
                            maxLength: 4096
                          cel:
                            description: A CEL test over self.rows.
                            type: string
                            maxLength: 4096
                          tls:
                            description: "true: TLS, verified. false: plain text. Default: TLS where it is
                              offered, unverified."
                            type: boolean
                          caConfigMap:
                            description: A ConfigMap in the request's namespace with the only PEM
                              certificates to trust.
                            type: string
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                          caSecret:
                            description: As caConfigMap, but a Secret.
                            type: string
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                          serverName:
                            description: "The name that the certificate must have. Default: the host."
                            type: string
                            maxLength: 254
                            pattern: ^[-A-Za-z0-9_.:]+$
                          clientCertSecret:
                            description: A Secret with the tls.crt and tls.key to present.
                            type: string
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                          insecureSkipVerify:
                            description: Accept any certificate. Not with a credential.
                            type: boolean
                        required:
                          - address
                        description: Waits until PostgreSQL listens or, with a user, answers a query.
                      mysql:
                        type: object
                        properties:
                          address:
                            type: string
                            maxLength: 260
                            description: host:port, like api:8080. A short name is a Service in the
                              request's namespace.
                          database:
                            description: The database to open.
                            type: string
                            minLength: 1
                            maxLength: 128
                          user:
                            description: Who logs in. With no user, the listener need only answer.
                            type: string
                            minLength: 1
                            maxLength: 128
                          userFrom:
                            description: The user, from a Secret's key.
                            type: object
                            properties:
                              secret:
                                type: string
                                maxLength: 253
                                pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                                description: A Secret in the request's namespace.
                              key:
                                type: string
                                minLength: 1
                                maxLength: 253
                                description: The key whose value is used, byte for byte.
                            required:
                              - secret
                              - key
                          passwordFrom:
                            description: The password, from a key of a Secret in the request's namespace.
                            type: object
                            properties:
                              secret:
                                type: string
                                maxLength: 253
                                pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                                description: A Secret in the request's namespace.
                              key:
                                type: string
                                minLength: 1
                                maxLength: 253
                                description: The key whose value is used, byte for byte.
                            required:
                              - secret
                              - key
                          query:
                            description: One read-only statement. Without cel, it must return a value that
                              is not false, 0, NULL or off.
                            type: string
                            maxLength: 4096
                          cel:
                            description: A CEL test over self.rows.
                            type: string
                            maxLength: 4096
                          tls:
                            description: "true: TLS, verified. false: plain text. Default: TLS where it is
                              offered, unverified."
                            type: boolean
                          caConfigMap:
                            description: A ConfigMap in the request's namespace with the only PEM
                              certificates to trust.
                            type: string
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                          caSecret:
                            description: As caConfigMap, but a Secret.
                            type: string
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                          serverName:
                            description: "The name that the certificate must have. Default: the host."
                            type: string
                            maxLength: 254
                            pattern: ^[-A-Za-z0-9_.:]+$
                          clientCertSecret:
                            description: A Secret with the tls.crt and tls.key to present.
                            type: string
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                          insecureSkipVerify:
                            description: Accept any certificate. Not with a credential.
                            type: boolean
                        required:
                          - address
                        description: Waits until MySQL or MariaDB listens or, with a user, answers a
                          query.
                      redis:
                        type: object
                        properties:
                          address:
                            type: string
                            maxLength: 260
                            description: host:port, like api:8080. A short name is a Service in the
                              request's namespace.
                          user:
                            description: "Who logs in. Default: the default user."
                            type: string
                            minLength: 1
                            maxLength: 128
                          passwordFrom:
                            description: The password, from a key of a Secret in the request's namespace.
                            type: object
                            properties:
                              secret:
                                type: string
                                maxLength: 253
                                pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                                description: A Secret in the request's namespace.
                              key:
                                type: string
                                minLength: 1
                                maxLength: 253
                                description: The key whose value is used, byte for byte.
                            required:
                              - secret
                              - key
                          database:
                            description: "The database's number. Default: 0."
                            type: integer
                            minimum: 0
                            maximum: 65535
                          key:
                            description: A key that must exist.
                            type: string
                            minLength: 1
                            maxLength: 1024
                          cel:
                            description: 'A CEL test over the fields of INFO: self.role == "master".'
                            type: string
                            maxLength: 4096
                          tls:
                            description: "Use TLS. Default: false."
                            type: boolean
                          caConfigMap:
                            description: A ConfigMap in the request's namespace with the only PEM
                              certificates to trust.
                            type: string
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                          caSecret:
                            description: As caConfigMap, but a Secret.
                            type: string
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                          serverName:
                            description: "The name that the certificate must have. Default: the host."
                            type: string
                            maxLength: 254
                            pattern: ^[-A-Za-z0-9_.:]+$
                          clientCertSecret:
                            description: A Secret with the tls.crt and tls.key to present.
                            type: string
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                          insecureSkipVerify:
                            description: Accept any certificate. Not with a credential.
                            type: boolean
                        required:
                          - address
                        description: Waits until Redis or Valkey serves data, or a Sentinel reaches its
                          masters.
                      prometheus:
                        type: object
                        properties:
                          url:
                            type: string
                            maxLength: 2048
                            description: The server, with its path prefix if it has one. A short host name
                              is a Service in the request's namespace.
                          query:
                            type: string
                            minLength: 1
                            maxLength: 16384
                            description: An instant query, in PromQL.
                          min:
                            description: The lowest value that is in range.
                            type: number
                          max:
                            description: The highest value that is in range.
                            type: number
                          headers:
                            description: Headers to send.
                            type: object
                            additionalProperties:
                              type: string
                              maxLength: 4096
                          headersSecret:
                            description: A Secret in the request's namespace. Each key is sent as a header.
                            type: string
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                          headersFrom:
                            description: "Headers to send, each from a Secret: Header-Name: {secret, key}."
                            type: object
                            additionalProperties:
                              type: object
                              properties:
                                secret:
                                  type: string
                                  maxLength: 253
                                  pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                                  description: A Secret in the request's namespace.
                                key:
                                  type: string
                                  minLength: 1
                                  maxLength: 253
                                  description: The key whose value is used, without a final line break.
                              required:
                                - secret
                                - key
                          basicAuth:
                            description: A login for HTTP basic authentication.
                            type: object
                            properties:
                              user:
                                description: Who logs in.
                                type: string
                                minLength: 1
                                maxLength: 128
                              userFrom:
                                description: The user, from a Secret's key.
                                type: object
                                properties:
                                  secret:
                                    type: string
                                    maxLength: 253
                                    pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                                    description: A Secret in the request's namespace.
                                  key:
                                    type: string
                                    minLength: 1
                                    maxLength: 253
                                    description: The key whose value is used, without a final line break.
                                required:
                                  - secret
                                  - key
                              passwordFrom:
                                type: object
                                properties:
                                  secret:
                                    type: string
                                    maxLength: 253
                                    pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                                    description: A Secret in the request's namespace.
                                  key:
                                    type: string
                                    minLength: 1
                                    maxLength: 253
                                    description: The key whose value is used, without a final line break.
                                required:
                                  - secret
                                  - key
                                description: The password, from a Secret's key.
                            required:
                              - passwordFrom
                          caConfigMap:
                            description: A ConfigMap in the request's namespace with the only PEM
                              certificates to trust.
                            type: string
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                          caSecret:
                            description: As caConfigMap, but a Secret.
                            type: string
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                          serverName:
                            description: "The name that the certificate must have. Default: the host."
                            type: string
                            maxLength: 254
                            pattern: ^[-A-Za-z0-9_.:]+$
                          clientCertSecret:
                            description: A Secret with the tls.crt and tls.key to present.
                            type: string
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                          insecureSkipVerify:
                            description: Accept any certificate. Not with a credential.
                            type: boolean
                        required:
                          - url
                          - query
                        description: Waits until a query gives at least one sample, and every sample is
                          in range.
                      dryRun:
                        type: object
                        properties:
                          object:
                            type: object
                            description: A whole manifest. Its namespace is the request's by default.
                            x-kubernetes-preserve-unknown-fields: true
                        required:
                          - object
                        description: Waits until the API server, and every webhook, would admit an
                          object. It creates nothing.
                      job:
                        type: object
                        properties:
                          cronJob:
                            type: string
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                            description: The CronJob whose template is run, in the request's namespace. It
                              is usually suspended.
                        required:
                          - cronJob
                        description: Runs one Job for each run, with WAITREQUEST_RELEASE set, and waits
                          for it to complete.
                      time:
                        type: object
                        properties:
                          after:
                            description: An RFC 3339 time, like 2030-01-31T09:00:00Z.
                            type: string
                            maxLength: 64
                          from:
                            description: When a daily window opens, like "09:00".
                            type: string
                            maxLength: 5
                          until:
                            description: When it closes, like "17:00" or "24:00". Before from, it crosses
                              midnight.
                            type: string
                            maxLength: 5
                          days:
                            description: "The days on which it opens. Default: all."
                            minItems: 1
                            maxItems: 7
                            type: array
                            items:
                              type: string
                              enum:
                                - Mon
                                - Tue
                                - Wed
                                - Thu
                                - Fri
                                - Sat
                                - Sun
                          timeZone:
                            description: "Of the window, like Europe/Berlin. Default: UTC."
                            type: string
                            maxLength: 64
                        description: Waits until a time has passed, or for a window of the day.
                    x-kubernetes-validations:
                      - rule: "(has(self.resource) ? 1 : 0) + (has(self.eks) ? 1 : 0) +
                          (has(self.azureVM) ? 1 : 0) + (has(self.exec) ? 1 : 0)
                          + (has(self.file) ? 1 : 0) + (has(self.http) ? 1 : 0)
                          + (has(self.tcp) ? 1 : 0) + (has(self.dns) ? 1 : 0) +
                          (has(self.grpc) ? 1 : 0) + (has(self.postgres) ? 1 :
                          0) + (has(self.mysql) ? 1 : 0) + (has(self.redis) ? 1
                          : 0) + (has(self.prometheus) ? 1 : 0) +
                          (has(self.dryRun) ? 1 : 0) + (has(self.job) ? 1 : 0) +
                          (has(self.time) ? 1 : 0) == 1"
                        message: set exactly one of resource, eks, azureVM, exec, file, http, tcp, dns,
                          grpc, postgres, mysql, redis, prometheus, dryRun, job,
                          time
                  description: What to wait for. Each has an optional name and exactly one target
                    type.
                require:
                  default: All
                  description: "All: met at the same time. Any: one is met. InOrder: each is
                    judged only once the one before is met."
                  type: string
                  enum:
                    - All
                    - Any
                    - InOrder
                timeout:
                  default: 10m
                  description: One deadline for the request, from status.startTime. 0s looks once.
                    At most 365d.
                  x-kubernetes-int-or-string: true
                  x-kubernetes-validations:
                    - rule: type(self) == string &&
                        self.matches('^(([0-9]+[.][0-9]*|[.]?[0-9]+)(ns|us|µs|μs|ms|s|m|h|d))+$')
                      message: must be a duration with a unit, such as 90s, 5m, 1h30m or 2d
                  maxLength: 64
                interval:
                  default: 5s
                  description: Time between looks, at least 1s. A change to a watched object
                    causes a look at once.
                  x-kubernetes-int-or-string: true
                  x-kubernetes-validations:
                    - rule: type(self) == string &&
                        self.matches('^(([0-9]+[.][0-9]*|[.]?[0-9]+)(ns|us|µs|μs|ms|s|m|h|d))+$')
                      message: must be a duration with a unit, such as 90s, 5m, 1h30m or 2d
                  maxLength: 64
                initialWait:
                  default: 0s
                  description: Pause between a first look that was not met and the second.
                  x-kubernetes-int-or-string: true
                  x-kubernetes-validations:
                    - rule: type(self) == string &&
                        self.matches('^(([0-9]+[.][0-9]*|[.]?[0-9]+)(ns|us|µs|μs|ms|s|m|h|d))+$')
                      message: must be a duration with a unit, such as 90s, 5m, 1h30m or 2d
                  maxLength: 64
                successThreshold:
                  default: 1
                  description: Consecutive met looks, at least interval apart, before a target
                    counts as met.
                  type: integer
                  minimum: 1
                  maximum: 2147483647
                stableFor:
                  default: 0s
                  description: How long a target must stay met. A flap resets it.
                  x-kubernetes-int-or-string: true
                  x-kubernetes-validations:
                    - rule: type(self) == string &&
                        self.matches('^(([0-9]+[.][0-9]*|[.]?[0-9]+)(ns|us|µs|μs|ms|s|m|h|d))+$')
                      message: must be a duration with a unit, such as 90s, 5m, 1h30m or 2d
                  maxLength: 64
                mode:
                  default: Once
                  description: "Once: the verdict is final for this spec. Continuous: it keeps
                    following the targets."
                  type: string
                  enum:
                    - Once
                    - Continuous
                release:
                  type: object
                  properties:
                    value:
                      description: The release, as text.
                      type: string
                      maxLength: 1024
                    from:
                      type: object
                      properties:
                        kind:
                          type: string
                          maxLength: 320
                          pattern: ^[A-Za-z][-A-Za-z0-9.]*$
                          description: "Whatever kubectl takes, in any case: Deployment, deploy,
                            deployments.apps."
                        apiVersion:
                          description: "Default: the server's preferred version."
                          type: string
                          maxLength: 320
                          pattern: ^([a-z0-9][-a-z0-9.]*\/)?[a-z][-a-z0-9]*$
                        namespace:
                          description: "Default: the request's. Ignored for cluster-scoped kinds."
                          type: string
                          maxLength: 63
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                        cluster:
                          type: object
                          properties:
                            secret:
                              type: string
                              maxLength: 253
                              pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                              description: A Secret in the request's namespace that holds a kubeconfig.
                            key:
                              description: "Its key. Default: value, then value.yaml."
                              type: string
                              maxLength: 253
                              pattern: ^[-._a-zA-Z0-9]+$
                          required:
                            - secret
                          description: Look in another cluster, with the token or certificate in this
                            kubeconfig.
                        name:
                          type: string
                          minLength: 1
                          maxLength: 253
                          pattern: ^[^/%]+$
                          description: The object's name.
                        path:
                          description: "A JSONPath to one value. Default, for an Argo CD Application and
                            Flux's kinds: the revision."
                          type: string
                          maxLength: 1024
                      required:
                        - kind
                        - name
                      description: The object that names the release. Each change starts a new run.
                        Not a Secret.
                  description: "Which release the verdict is about: value or from. Targets use it
                    as $(release), and CEL as release."
                closeAfter:
                  description: "Continuous only: stays Succeeded until its targets have been unmet
                    for this long. A failure closes it at once. Default: 0s."
                  x-kubernetes-int-or-string: true
                  maxLength: 64
                runId:
                  description: Free text. Changing it, like any change but cancel, override or the
                    TTL, starts a new run.
                  type: string
                  maxLength: 1024
                rerun:
                  description: Set by waitrequest wait to start a new run. Leave it out of
                    manifests.
                  type: object
                  properties:
                    after:
                      type: integer
                      minimum: 1
                      maximum: 2147483647
                      description: A run for this generation, or an earlier one, is over.
                    keep:
                      description: Indexes of the targets that keep what they remember, such as a
                        Job's result.
                      maxItems: 32
                      type: array
                      items:
                        type: integer
                        minimum: 0
                        maximum: 2147483647
                  required:
                    - after
                override:
                  type: object
                  properties:
                    until:
                      type: string
                      maxLength: 64
                      description: When it ends, at most 24 hours ahead.
                      format: date-time
                    reason:
                      type: string
                      minLength: 1
                      maxLength: 256
                      description: Why, for the message and the Event.
                  required:
                    - until
                    - reason
                  description: "Set by waitrequest override: the request is Succeeded whatever its
                    targets say. Leave it out of manifests."
                cancel:
                  default: false
                  description: Ends a running wait as Cancelled. Clearing it starts that wait
                    again.
                  type: boolean
                ttlSecondsAfterFinished:
                  description: "Deletes the request this long after its verdict. Default: never.
                    Not with Continuous."
                  type: integer
                  minimum: 0
                  maximum: 2147483647
              required:
                - targets
              description: What to wait for, and for how long.
            status:
              type: object
              properties:
                observedGeneration:
                  default: -1
                  type: integer
                  description: The generation that this status is about.
                  format: int64
                phase:
                  description: Waiting, or the verdict.
                  type: string
                  enum:
                    - Waiting
                    - Succeeded
                    - Failed
                    - TimedOut
                    - Cancelled
                conditions:
                  description: Ready is true on Succeeded, Reconciling on Waiting, and Stalled
                    otherwise.
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys:
                    - type
                  type: array
                  items:
                    type: object
                    properties:
                      type:
                        type: string
                        description: Ready, Reconciling or Stalled.
                      status:
                        type: string
                        enum:
                          - "True"
                          - "False"
                          - Unknown
                        description: Whether the condition holds.
                      reason:
                        type: string
                        description: The phase, Overridden or InvalidSpec.
                      message:
                        type: string
                        description: The same as status.message.
                      observedGeneration:
                        type: integer
                        description: The generation that this condition is about.
                        format: int64
                      lastTransitionTime:
                        type: string
                        description: When this condition's status last changed.
                        format: date-time
                    required:
                      - type
                      - status
                      - reason
                      - message
                      - observedGeneration
                      - lastTransitionTime
                startTime:
                  type: string
                  description: When this run began.
                  format: date-time
                deadline:
                  type: string
                  description: When this run times out.
                  format: date-time
                completionTime:
                  type: string
                  description: When the verdict was reached.
                  format: date-time
                validUntil:
                  type: string
                  description: When an override ends, or a Continuous success expires unless the
                    operator renews it. A success that is past it, or a
                    Continuous one with none, counts as Waiting.
                  format: date-time
                unmetSince:
                  type: string
                  description: Since when the targets have been unmet, while closeAfter keeps it
                    Succeeded.
                  format: date-time
                release:
                  description: The release that this status is about.
                  type: string
                blockedSince:
                  type: string
                  description: "While it is Waiting, Failed or TimedOut: when this run began, or
                    when it last left Succeeded if it is Continuous or has
                    release.from."
                  format: date-time
                progress:
                  description: Targets met, like 2/3.
                  type: string
                message:
                  description: What blocks, down to the root cause.
                  type: string
                specHash:
                  description: Identifies the spec, apart from cancel, override and the TTL.
                  type: string
                cacheID:
                  description: Identifies this write. The label waitrequest.dev/cacheID follows
                    it.
                  type: string
                targets:
                  description: Each target, in spec order.
                  type: array
                  items:
                    type: object
                    properties:
                      name:
                        type: string
                        description: The target's name.
                      state:
                        type: string
                        enum:
                          - Pending
                          - Met
                          - Failed
                        description: How the target stands.
                      reason:
                        type: string
                        description: Why, in CamelCase.
                      message:
                        type: string
                        description: Why, in words.
                      since:
                        type: string
                        description: When its state last changed.
                        format: date-time
                      members:
                        description: How many objects a set has, while it is met.
                        type: integer
                      memory:
                        description: The operator's notes. Their content may change.
                        type: string
                      strikes:
                        description: The operator's count for failureThreshold. Its form may change.
                        type: string
                    required:
                      - name
                      - state
                      - reason
                      - message
              description: How the wait stands.
              default:
                observedGeneration: -1
              x-kubernetes-map-type: atomic
