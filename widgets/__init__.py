"""Qt views. They show models and emit what the user asks for; they hold no rules and open no files."""
