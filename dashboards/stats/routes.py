"""The statistics, the players and /explore: pages, and the same as JSON and CSV."""

from flask import Blueprint

from dashboards.stats import api, pages

blueprint = Blueprint("stats", __name__)
blueprint.register_blueprint(pages.blueprint)
blueprint.register_blueprint(api.blueprint)
