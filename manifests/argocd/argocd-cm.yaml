# Teaches Argo CD to wait for a WaitRequest. This is a patch, not a whole ConfigMap:
#   kubectl -n argocd patch configmap argocd-cm --type merge --patch-file argocd-cm.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
data:
  resource.customizations.health.waitrequest.dev_WaitRequest: |
    local report = obj.status or {}
    -- A verdict on an earlier spec must neither release a sync nor fail it.
    if report.observedGeneration == nil or report.observedGeneration ~= obj.metadata.generation then
      return { status = "Progressing", message = "The WaitRequest operator has not seen this spec yet" }
    end

    local holds = {}
    for _, condition in ipairs(report.conditions or {}) do
      holds[condition.type] = condition.status == "True"
    end

    local health = "Progressing"
    if holds.Stalled then
      health = "Degraded"
    elseif holds.Ready then
      -- An override ends, and so does a Continuous success that no operator renews. Times in UTC sort as text.
      local now = require("os").date("!%Y-%m-%dT%H:%M:%SZ")
      if (report.validUntil or (obj.spec or {}).mode == "Continuous") and (report.validUntil or "") <= now then
        return { status = "Progressing", message = "No operator has confirmed that this success still holds: is the WaitRequest operator running?" }
      end
      health = "Healthy"
    end
    return { status = health, message = report.message or "" }
  resource.customizations.actions.waitrequest.dev_WaitRequest: |
    discovery.lua: |
      return { ["wait-again"] = { displayName = "Wait again" } }
    definitions:
      - name: wait-again
        action.lua: |
          -- Unlike the clock, the generation differs between two quick clicks.
          local runId = "again-" .. obj.metadata.generation
          if runId == obj.spec.runId then
            runId = runId .. "-1"
          end
          obj.spec.runId = runId
          obj.spec.cancel = false
          return obj
