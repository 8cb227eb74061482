id: data/derived-data
title: Deleting a record also deletes the files behind it
severity: medium
cwe: [459, 212, 404]
opens: record.deleted
sure: {file.stored: file, object.stored: application, file.field: application, model.has-file: application}
unless: {chore: match}
fulfilled: {file.erased: request, deletion.hooked: application}
labels: {model.has-file: Files are stored at, file.field: Files are stored at, file.stored: Files are stored at, object.stored: Files are stored at}
subject: deletion in $FUNCTION
action: Delete the stored file together with its record.
risk: What the user deleted stays in storage, and its link may keep working.
examples:
  open:
    - files:
        photos.js: |
          router.post("/photos", async (req, res) => {
            await storage.upload(req.body.key, req.body.data);
          });

          router.delete("/photos/:id", async (req, res) => {
            const photo = await prisma.photo.delete({ where: { id: req.params.id } });
          });
  closed:
    - files:
        photos.js: |
          router.post("/photos", async (req, res) => {
            await storage.upload(req.body.key, req.body.data);
          });

          router.delete("/photos/:id", async (req, res) => {
            const photo = await prisma.photo.delete({ where: { id: req.params.id } });
            await storage.remove(photo.key);
          });
