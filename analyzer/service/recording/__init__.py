"""Recording a game at the table, tap by tap. The engine decides what is offered."""
