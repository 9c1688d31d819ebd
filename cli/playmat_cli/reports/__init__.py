"""What ``simulate`` and ``compare`` show and save."""
