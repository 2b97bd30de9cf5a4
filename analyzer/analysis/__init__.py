"""Why a game was won: win chances, turning points, what-if, and what experiments found."""
