{{- with .Values.postgres }}
{{- if .bundled }}
{{- $it := dict "root" $ "component" "postgres" "values" dict }}
apiVersion: v1
kind: Service
metadata:
  {{- include "laneway.metadata" $it | nindent 2 }}
spec:
  ports:
    - { name: postgres, port: 5432, targetPort: postgres }
  selector:
    {{- include "laneway.selector" $it | nindent 4 }}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  {{- include "laneway.metadata" $it | nindent 2 }}
spec:
  serviceName: {{ include "laneway.objectName" $it }}
  replicas: 1
  selector:
    matchLabels:
      {{- include "laneway.selector" $it | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "laneway.selector" $it | nindent 8 }}
    spec:
      {{- include "laneway.podSecurity" (dict "user" 999) | nindent 6 }}
      {{- include "laneway.placement" $it | indent 6 }}
      containers:
        - name: postgres
          image: {{ .image | quote }}
          {{- include "laneway.containerSecurity" $it | nindent 10 }}
          env:
            - { name: POSTGRES_USER, value: laneway }
            - { name: POSTGRES_DB, value: laneway }
            - name: POSTGRES_PASSWORD
              valueFrom:
                secretKeyRef: { name: {{ $.Values.existingSecret | quote }}, key: postgres-password }
            # Below the volume's root, which belongs to root and may hold lost+found.
            - { name: PGDATA, value: /var/lib/postgresql/data/cluster }
          ports:
            - { name: postgres, containerPort: 5432 }
          resources: {{ toJson .resources }}
          readinessProbe:
            exec: { command: [pg_isready, --host=127.0.0.1, --username=laneway] }
            periodSeconds: 5
            timeoutSeconds: 4
          volumeMounts:
            - { name: data, mountPath: /var/lib/postgresql/data }
            - { name: sockets, mountPath: /var/run/postgresql }
            - { name: tmp, mountPath: /tmp }
            - { name: shared-memory, mountPath: /dev/shm }
      volumes:
        - { name: sockets, emptyDir: {} }
        - { name: tmp, emptyDir: {} }
        - { name: shared-memory, emptyDir: { medium: Memory, sizeLimit: 256Mi } }
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        accessModes: [ReadWriteOnce]
        {{- with .storage.className }}
        storageClassName: {{ . | quote }}
        {{- end }}
        resources:
          requests: { storage: {{ .storage.size | quote }} }
{{- end }}
{{- end }}
