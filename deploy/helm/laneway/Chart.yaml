apiVersion: v2
name: laneway
description: Runs many coding agents at once, checks and reviews each result, and lands the accepted ones on one branch.
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.27.0-0"
