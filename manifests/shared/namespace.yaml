# It has no Pod Security label, because other Pepr modules run here too.
apiVersion: v1
kind: Namespace
metadata:
  name: pepr-system
