id: access/upload-limit
title: An upload has a size limit
severity: medium
cwe: [770, 400, 434]
opens: upload.read
if: {handler: callers}
fulfilled: {body.limited: guards}
deed: deed.done
subject: upload in $FUNCTION
action: Limit the size of this upload.
risk: One request can fill the memory or the disk.
examples:
  open:
    - files:
        shop/photos.py: |
          bp = Blueprint("photos", __name__)

          @bp.post("/photo")
          def upload():
              request.files["photo"].save(new_path())
      before:
        blog/app.py: |
          app = Flask(__name__)
          app.config["MAX_CONTENT_LENGTH"] = 1_000_000
  closed:
    - files:
        shop/photos.py: |
          bp = Blueprint("photos", __name__)

          @bp.post("/photo")
          def upload():
              request.files["photo"].save(new_path())
      before:
        shop/app.py: |
          from .photos import bp

          app = Flask(__name__)
          app.config["MAX_CONTENT_LENGTH"] = 1_000_000
          app.register_blueprint(bp)
