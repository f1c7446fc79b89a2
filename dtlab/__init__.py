"""What people see of Decision Tree Lab: figures, the stage, shared controls and the command."""
