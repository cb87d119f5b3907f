apiVersion: v2
name: plumbline
description: Answers questions from your documents, and checks every claim against its sources
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.25.0-0"
