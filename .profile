# Heroku reads this before each process of the Procfile, and before `heroku run`.
# The git of the Aptfile lies outside the prefix that it was built for, so it cannot find its HTTPS helper.
if [ -d "$HOME/.apt/usr/lib/git-core" ]; then export GIT_EXEC_PATH="$HOME/.apt/usr/lib/git-core"; fi
# Heroku changes DATABASE_URL when it rotates the credentials, so a copy would go stale.
export LOOSE_ENDS_DATABASE_URL="${LOOSE_ENDS_DATABASE_URL:-$DATABASE_URL}"
